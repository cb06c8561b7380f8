#include "tasks/devices/Bodies.h"

#include "api/Runtime.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int __kmpc_global_thread_num(void *);

namespace acccc::runtime::tasks {
namespace {

/// While it lives, regions find a task's copies as if a directive held them.
class Loan {
public:
  Loan(const HostCall &What, Context &On) : On(On) {
    const std::scoped_lock Guard(On.TableLock);
    for (const Translation &Each : What.Pointers) {
      if (Lent.empty() || Lent.back()->Host != Each.Bytes)
        lend(Each, What.Where);
      if (Each.Base)
        On.Table.addBase(Lent.back(), Each.Base);
    }
  }
  Loan(const Loan &) = delete;
  Loan &operator=(const Loan &) = delete;

  ~Loan() {
    const std::scoped_lock Guard(On.TableLock);
    for (const HeldPointer &Each : Lent)
      On.Table.erase(Each);
  }

private:
  void lend(const Translation &Copied, const Site &Where) {
    Held &New = *Lent.emplace_back(std::make_shared<Held>());
    New.Host = Copied.Bytes;
    New.Memory.Used = {New.Host.Low + Copied.Shift,
                       New.Host.High + Copied.Shift};
    New.What = {Copied.Name, Where};
    New.Structured = 1;
    New.Defined.add(New.Host);
    On.Table.insert(Lent.back());
  }

  Context &On;
  std::vector<HeldPointer> Lent;
};

} // namespace

void runBody(const HostCall &What, bool IsRegions, Context &On) {
  const TaskScope Inside(On, TaskQueue);
  if (!IsRegions)
    return On.Target->call(What, TaskQueue);
  const Loan Copies(What, On);
  runningVersion() = What.Version;
  What.Code->Body(__kmpc_global_thread_num(nullptr), What.Code);
}

void runOnHost(const Offer &Of, Closure &Code, int OpenMPThread) {
  Context *&Chosen = Runtime::thread().Chosen;
  Context *const Outer = std::exchange(Chosen, &Runtime::get().host());
  const double Start = secondsNow();
  runningVersion() = Of.HostVersion;
  Code.Body(OpenMPThread, &Code);
  Chosen = Outer;
  if (Of.Report)
    Of.Report(secondsNow() - Start);
}

double secondsNow() {
  return std::chrono::duration<double>(
             std::chrono::steady_clock::now().time_since_epoch())
      .count();
}

} // namespace acccc::runtime::tasks
