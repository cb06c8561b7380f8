#include "tasks/Exclusion.h"

#include <algorithm>
#include <mutex>

namespace acccc::runtime::tasks {
namespace {

using Row = std::pair<std::uintptr_t, std::uintptr_t>;

/// Sorted, and apart from each other.
std::vector<Row> commutativeRows(Task &T) {
  std::vector<Row> Rows;
  for (const Access &Each : T.Accesses.all())
    if (Each.isCommutative())
      Each.forEachRow(
          [&](auto Low, auto High) { Rows.emplace_back(Low, High); });
  std::ranges::sort(Rows);
  std::size_t Last = 0;
  for (const Row &Next : Rows)
    if (Next.first <= Rows[Last].second)
      Rows[Last].second = std::max(Rows[Last].second, Next.second);
    else
      Rows[++Last] = Next;
  Rows.resize(Last + 1);
  return Rows;
}

} // namespace

Exclusion::Claim *Exclusion::claimOver(std::uintptr_t Low,
                                       std::uintptr_t High) {
  const auto Beyond = Claims.lower_bound(High);
  if (Beyond == Claims.begin() || std::prev(Beyond)->second.High <= Low)
    return nullptr;
  return &std::prev(Beyond)->second;
}

bool Exclusion::admit(Task &Ready) {
  const std::vector<Row> Rows = commutativeRows(Ready);
  for (const auto &[Low, High] : Rows)
    if (Claim *Other = claimOver(Low, High)) {
      Other->Waiting.push_back(&Ready);
      return false;
    }
  for (const auto &[Low, High] : Rows)
    Claims[Low].High = High;
  return true;
}

[[gnu::noinline]] bool Exclusion::enter(Task &Ready) {
  const std::lock_guard Guard(Lock);
  return admit(Ready);
}

[[gnu::noinline]] std::vector<Task *> Exclusion::leave(Task &Done) {
  const std::vector<Row> Rows = commutativeRows(Done);
  const std::lock_guard Guard(Lock);
  std::vector<decltype(Claims)::node_type> Freed;
  Freed.reserve(Rows.size());
  for (const Row &Each : Rows)
    Freed.push_back(Claims.extract(Each.first));

  std::vector<Task *> Admitted;
  for (const auto &Old : Freed)
    for (auto &[High, Waiting] = Old.mapped(); !Waiting.empty();) {
      // Once the same bytes are taken again, the rest need not be tried.
      if (const auto Same = Claims.find(Old.key());
          Same != Claims.end() && Same->second.High >= High) {
        Same->second.Waiting.splice(Same->second.Waiting.begin(), Waiting);
        break;
      }
      if (admit(*Waiting.front()))
        Admitted.push_back(Waiting.front());
      Waiting.pop_front();
    }
  return Admitted;
}

} // namespace acccc::runtime::tasks
