#include "tasks/devices/Needs.h"

namespace acccc::runtime::tasks {
namespace {

/// How many of Part's bytes are in What.
std::size_t commonBytes(const Access &What, const Rows &Part) {
  if (!Part.hull().overlaps({What.Low, What.high()}))
    return 0;
  std::size_t Sum = 0;
  for (std::size_t Index = 0; Index < Part.Count; ++Index) {
    const Range Row = Part.row(Index);
    if (Row.Low >= What.high())
      break;
    for (Address Low = What.firstRowEndingAfter(Row.Low);
         Low < std::min(Row.High, What.high());
         Low += std::max(What.Stride, What.RowBytes))
      Sum += Row.clip({Low, Low + What.RowBytes}).size();
  }
  return Sum;
}

bool covers(const Access &What, const Rows &Part) {
  return commonBytes(What, Part) == Part.size();
}

/// Whether neither the body nor, right after it, its creator may write any of
/// it.
bool isReadOnly(Task &Body, const Rows &Part) {
  bool IsDeclared = false;
  for (const Access &Each : Body.Accesses.all())
    if ((Each.Kind & ~acccc_weak) == acccc_in)
      IsDeclared |= covers(Each, Part);
    else if (commonBytes(Each, Part) != 0)
      return false;
  return IsDeclared && !Body.has(acccc_task_undeferred);
}

} // namespace

Item itemOf(const Access &What, const char *Name) {
  return {.Bytes = Rows::of(What.Low, What.RowBytes, What.Stride, What.Rows),
          .Reads = What.Kind != acccc_out,
          .Writes = What.Kind != acccc_in,
          .Name = Name};
}

std::vector<Item> hostItemsOf(Task &T) {
  std::vector<Item> Items;
  if (T.has(HasOffer))
    Items = T.Offered->Copies;
  if (!T.has(acccc_task_marked_copies))
    for (const Access &Each : T.Accesses.all())
      if (!Each.isWeak())
        Items.push_back(itemOf(Each));
  // After `taskwait out(x)`, the program may still read x.
  for (Item &Each : Items)
    Each.Reads |= !T.has(HasBody);
  return Items;
}

bool keepsCopies(const Task &T) {
  return T.has(acccc_task_marked_copies) && !T.has(HasBody);
}

const acccc_task_site &siteOf(const Task &T) {
  static constexpr acccc_task_site Nowhere = {"(waits and flushes)", "taskwait",
                                              0, nullptr};
  return T.Site ? *T.Site : Nowhere;
}

bool mayRunDestructors(const Task &T) {
  for (const Task *Each = &T; Each; Each = Each->Parent)
    if (Each->has(HasDestructors))
      return true;
  return false;
}

void noteCopies(const Offer &Of, Task &Parent) {
  for (Task *Each = &Parent; Each; Each = Each->Parent) {
    Footprint *Own = Each->Used.load(std::memory_order_acquire);
    if (!Own)
      Each->Used.store(Own = new Footprint, std::memory_order_release);
    for (const Item &Copy : Of.Copies)
      Own->Copied.try_emplace(Copy.Bytes, Copy.Name);
  }
}

std::vector<Item> itemsToFlush(Task &Body, const Footprint &Used) {
  std::vector<Item> Items;
  Items.reserve(Used.Copied.size());
  for (const auto &[Bytes, Name] : Used.Copied)
    Items.push_back(
        {.Bytes = Bytes, .Writes = !isReadOnly(Body, Bytes), .Name = Name});
  return Items;
}

bool declaresAll(Task &Body, const Footprint &Used) {
  return std::ranges::all_of(Used.Copied, [&](const auto &Copy) {
    return std::ranges::any_of(Body.Accesses.all(), [&](const Access &Each) {
      return covers(Each, Copy.first);
    });
  });
}

const Item *sharedWithAncestor(const Offer &Of, Task &Parent) {
  for (Task *Up = &Parent; Up; Up = Up->Parent)
    for (const Access &Each : Up->Accesses.all())
      if (Each.Kind == acccc_concurrent)
        for (const Item &Copy : Of.Copies)
          if (Copy.Writes && commonBytes(Each, Copy.Bytes) != 0)
            return &Copy;
  return nullptr;
}

} // namespace acccc::runtime::tasks
