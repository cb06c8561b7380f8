#include "data/Declared.h"

#include <atomic>

namespace acccc::runtime {
namespace {

struct Declarations {
  std::atomic<bool> IsEmpty = true;
  /// It is taken before a table's lock.
  std::mutex Lock;
  std::vector<std::pair<std::vector<DataClause>, Site>> All;
  /// How many of them each device has seen.
  std::map<const Context *, std::size_t> Seen;
};

/// Is never destroyed, since regions may run while the program exits.
Declarations &declarations() {
  static Declarations &Only = *new Declarations;
  return Only;
}

} // namespace

void addDeclared(std::vector<DataClause> Clauses, const Site &Where) {
  Declarations &Known = declarations();
  const std::scoped_lock Guard(Known.Lock);
  Known.All.emplace_back(std::move(Clauses), Where);
  Known.IsEmpty = false;
}

void holdDeclared(Context &On) {
  Declarations &Known = declarations();
  if (Known.IsEmpty || On.Kind == DeviceKind::Host)
    return;
  const std::scoped_lock Guard(Known.Lock);
  for (std::size_t &Next = Known.Seen[&On]; Next < Known.All.size(); ++Next) {
    const auto &[Clauses, Where] = Known.All[Next];
    DataDirective Declare(On, acccc_declare_directive, acccc_sync, Where);
    for (const DataClause &C : Clauses)
      Declare.add(C);
    Declare.start();
  }
}

} // namespace acccc::runtime
