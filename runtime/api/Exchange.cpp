#include "data/Exchange.h"
#include "api/Runtime.h"
#include "profile/Messages.h"

#include <acccc/exchange.h>

using namespace acccc::runtime;

namespace {

struct OpenExchange {
  Exchange Values;
  ThreadState Outer;
};

} // namespace

void acccc_exchange(void **Opened, const void *Base, const char *Name,
                    const char *File, int Line) {
  Runtime &All = Runtime::get();
  Context &On = All.current();
  if (&On == &All.host())
    return;
  const Site Where = {.File = File, .Line = Line};
  // It may read what an asynchronous copy is still to bring back.
  On.Work.settleHost(Range::everything());
  const bool IsAny = addressOf(Base) == Address(acccc_any_memory);
  if (IsAny ? !On.holdsMemory() : !On.isHeld(addressOf(Base)))
    return;
  // Another thread would find the device's values in its own variables.
  if (All.servesSeveralThreads() ||
      (!IsAny && On.Target->owns(addressOf(Base))))
    fail(Where, format("this code can only run on the host, but '%s' is held "
                       "on the device",
                       Name));
  *Opened = new OpenExchange{{On, Where}, Runtime::thread()};
  Runtime::thread().Chosen = &All.host();
}

void acccc_exchange_end(void **Opened) {
  const std::unique_ptr<OpenExchange> Ending(
      static_cast<OpenExchange *>(std::exchange(*Opened, nullptr)));
  if (Ending)
    Runtime::thread() = Ending->Outer;
}

int acccc_unlinked(const char *File, int Line) {
  Runtime &All = Runtime::get();
  if (&All.current() != &All.host())
    std::call_once(All.UnlinkedNoted, [&] {
      warn(format("%s:%d: regions that call routines of other files run on the "
                  "host, since acccc did not link this program",
                  File, Line));
    });
  return 0;
}
