#include "devices/HostCall.h"

#include "profile/Messages.h"

#include <acccc/device_tasks.h>

#include <utility>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int __kmpc_global_thread_num(void *);

namespace acccc::runtime {
namespace {

struct Calling {
  const HostCall *Call = nullptr;
  void *Stream = nullptr;
  void *(*HandleFor)(void *Stream) = nullptr;
};

Calling &calling() {
  static thread_local Calling Own;
  return Own;
}

Address translate(const HostCall &Call, Address Pointer, const char *Name) {
  for (const Translation &Each : Call.Pointers)
    if (Each.Base == Pointer)
      return Pointer + Each.Shift;
  for (const Translation &Each : Call.Pointers)
    if (Each.Bytes.contains(Pointer))
      return Pointer + Each.Shift;
  // The end of a range, as in f(p, p + n).
  for (const Translation &Each : Call.Pointers)
    if (Each.Bytes.High == Pointer)
      return Pointer + Each.Shift;
  return Call.Untranslated ? Call.Untranslated(Pointer, Name) : Pointer;
}

} // namespace

void HostCall::run(void *Stream, void *(*HandleFor)(void *)) const {
  const Calling Outer = std::exchange(calling(), {this, Stream, HandleFor});
  runningVersion() = Version;
  Code->Body(__kmpc_global_thread_num(nullptr), Code);
  calling() = Outer;
}

const HostCall *HostCall::running() { return calling().Call; }

void *HostCall::blasHandle() {
  const Calling &Own = calling();
  return Own.HandleFor ? Own.HandleFor(Own.Stream) : nullptr;
}

void HostCall::abandon() { calling() = {}; }

int &runningVersion() {
  static thread_local int Version = 0;
  return Version;
}

std::string describeTask(const Site &Where, const char *Label) {
  return describe(Where) + (*Label ? format(": task '%s'", Label) : ": task");
}

} // namespace acccc::runtime

using namespace acccc::runtime;

int acccc_running_version() { return runningVersion(); }

void *acccc_task_pointer(const volatile void *Pointer, const char *Name) {
  const auto Given = reinterpret_cast<Address>(Pointer);
  const HostCall *Call = HostCall::running();
  return bytesAt(Call && Given ? translate(*Call, Given, Name) : Given);
}

void *acccc_task_stream() { return calling().Stream; }
