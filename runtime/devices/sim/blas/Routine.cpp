#include "devices/sim/blas/Routine.h"

#include "devices/HostCall.h"
#include "devices/sim/blas/Library.h"
#include "devices/sim/cuda/Session.h"
#include "profile/Messages.h"

#include <algorithm>
#include <utility>

namespace acccc::runtime::sim::blas {
namespace {

std::uintptr_t bitsOf(const void *Pointer) {
  return reinterpret_cast<std::uintptr_t>(Pointer);
}

template <class Real> bool arePartsZero(const void *Start, std::size_t Bytes) {
  return std::ranges::all_of(
      std::span(static_cast<const Real *>(Start), Bytes / sizeof(Real)),
      [](Real Part) { return Part == 0; });
}

void warnOfStrayHandle(int Home) {
  static std::once_flag Warned;
  std::call_once(Warned, [&] {
    warn(format("a cuBLAS handle of device %d is used on another device, which "
                "fails on a GPU; nanos_get_cublas_handle() gives a task the "
                "right one",
                Home));
  });
}

} // namespace

Status Operands::forward() const { return callLibrary(Routine, Pointers); }

Routine::Routine(cublasHandle_t Handle, std::string Name,
                 std::size_t ElementBytes, std::size_t Alignment)
    : Handle(settingsOf(Handle)), Name(std::move(Name)),
      ElementBytes(ElementBytes), Alignment(Alignment) {}

Routine &Routine::require(bool Holds, const std::string &Otherwise) {
  if (!Holds && Complaint.empty())
    Complaint = Otherwise;
  return *this;
}

Routine &Routine::skipIf(bool IsEmpty) {
  IsSkipped |= IsEmpty;
  return *this;
}

// A letter is the first byte of its number.
Routine &Routine::hold(const char *Name, int Value) {
  Arguments.push_back({Argument::Value, Name});
  std::memcpy(Arguments.back().Held.data(), &Value, sizeof Value);
  return *this;
}

Routine &Routine::option(const char *Name, unsigned Value,
                         std::string_view Letters) {
  const char Letter = Value < Letters.size() ? Letters[Value] : '-';
  return require(Letter != '-', format("%s cannot be %d", Name, int(Value)))
      .hold(Name, Letter);
}

Routine &Routine::size(const char *Name, int Value) {
  return require(Value >= 0, format("%s is %d", Name, Value)).hold(Name, Value);
}

Routine &Routine::batch(int Calls) {
  Count = Calls;
  return require(Calls >= 0, format("batchCount is %d", Calls));
}

Routine &Routine::number(const char *Name, const void *Value,
                         std::size_t Bytes) {
  Arguments.push_back({Argument::Scalar, Name, {Value, 1}, Bytes});
  require(Value != nullptr, format("%s is null", Name));
  if (!Value || !Handle || Handle->Pointers == CUBLAS_POINTER_MODE_DEVICE)
    return *this;
  if (simulator().ownerOf(bitsOf(Value)))
    return require(false, format("%s is in device memory, but the pointer mode "
                                 "is CUBLAS_POINTER_MODE_HOST",
                                 Name));
  std::memcpy(Arguments.back().Held.data(), Value, Bytes);
  return *this;
}

Routine &Routine::output(void *Out, std::size_t Bytes) {
  number("result", Out, Bytes).Arguments.back().Is = Argument::Result;
  return *this;
}

Routine &Routine::elements(const char *Name, Array Where, int Length,
                           int Runs) {
  Argument Added = {Argument::Elements, Name, Where};
  Added.Bytes = std::max(Length, 0) * ElementBytes;
  Added.Runs = Length > 0 ? std::max(Runs, 0) : 0;
  Added.Distance = std::abs(long(Where.Step)) * ElementBytes;
  if (Added.Distance == Added.Bytes && Added.Runs > 0)
    Added.Bytes *= std::exchange(Added.Runs, 1);
  Arguments.push_back(Added);
  return hold("", Where.Step);
}

Routine &Routine::matrix(const char *Name, Array Where, int Rows, int Columns,
                         cublasOperation_t Operation) {
  if (Operation != CUBLAS_OP_N)
    std::swap(Rows, Columns);
  require(Where.Step >= std::max(Rows, 1),
          format("the leading dimension of %s is %d, and must be at least %d",
                 Name, Where.Step, std::max(Rows, 1)));
  return elements(Name, Where, Rows, Columns);
}

Routine &Routine::vector(const char *Name, Array Where, int Count) {
  return elements(Name, Where, 1, Count);
}

// An array is followed by its step.
Routine &Routine::unlessZero() {
  Arguments.end()[-2].IsNeedlessForZero = true;
  return *this;
}

std::string Routine::publicName() const {
  return format("cublas%c%s", std::toupper(Name[0]), Name.c_str() + 1);
}

cublasStatus_t Routine::refuse(cublasStatus_t Code,
                               const std::string &Why) const {
  // Few bodies look at the status, and the task's result would be wrong.
  if (const HostCall *Task = HostCall::running())
    fail(describeTask(Task->Where, Task->Label) + ": " + publicName() + ": " +
         Why);
  complain(publicName() + ": " + Why);
  return Code;
}

Status Routine::check(const SimulatedDevice &Device, const char *Name,
                      const void *Start, std::size_t Bytes) const {
  Status Result = Device.checkRow(bitsOf(Start), Bytes, true, Name);
  if (!Result.failed() && bitsOf(Start) % std::min(Alignment, Bytes) != 0)
    return {format("%s, at %p, is not aligned to %zu bytes", Name, Start,
                   Alignment)};
  return Result;
}

/// Finds and checks the array of one call in a batch.
Status Routine::locate(const SimulatedDevice &Device, const Argument &Each,
                       int Index, const void *&Out) const {
  const auto *Start = static_cast<const char *>(Each.Where.Start);
  if (Each.Where.IsTable) {
    const char *Entry = Start + Index * sizeof(void *);
    if (Status Result = check(Device, "a table of pointers", Entry, sizeof Out);
        Result.failed())
      return Result;
    std::memcpy(static_cast<void *>(&Start), Entry, sizeof Start);
  }
  Start += Index * Each.Where.Stride * long(ElementBytes);
  Out = Start;
  for (std::size_t Run = 0; Run < Each.Runs; ++Run)
    if (Status Result =
            check(Device, Each.Name, Start + Run * Each.Distance, Each.Bytes);
        Result.failed())
      return Result;
  return {};
}

Status Routine::runOne(const SimulatedDevice &Device, int Index,
                       const Body &Compute) {
  const bool AreScalarsHeld = Handle->Pointers == CUBLAS_POINTER_MODE_HOST;
  Operands Given = {.Routine = Name};
  bool IsZero = false;
  for (const Argument &Each : Arguments) {
    const void *Place = Each.Held.data();
    Status Result;
    if (Each.IsNeedlessForZero && IsZero)
      Place = nullptr;
    else if (Each.Is == Argument::Elements ||
             (Each.Is != Argument::Value && !AreScalarsHeld))
      Result = locate(Device, Each, Index, Place);
    else if (Each.Is == Argument::Result)
      Place = Each.Where.Start;
    if (Result.failed())
      return Result;
    if (Each.Is == Argument::Scalar)
      IsZero = Alignment == sizeof(float)
                   ? arePartsZero<float>(Place, Each.Bytes)
                   : arePartsZero<double>(Place, Each.Bytes);
    Given.Pointers.push_back(Place);
    Given.ByName[Each.Name] = const_cast<void *>(Place);
  }
  return Compute(Given);
}

Status Routine::run(SimulatedDevice &Device, const Body &Compute) {
  Device.memory().inUse();
  const Pause Computing;
  for (int Index = 0; Index < Count; ++Index)
    if (const Status Result = runOne(Device, Index, Compute); Result.failed())
      return {publicName() + ": " + Result.Message};
  return {};
}

cublasStatus_t Routine::queue(const Body &Compute) {
  if (!Handle)
    return refuse(CUBLAS_STATUS_NOT_INITIALIZED,
                  "the handle is not from cublasCreate in this process, or was "
                  "destroyed; a task gets one from nanos_get_cublas_handle()");
  if (!Complaint.empty())
    return refuse(CUBLAS_STATUS_INVALID_VALUE, Complaint);
  if (IsSkipped)
    return CUBLAS_STATUS_SUCCESS;
  const bool Waits = Arguments.back().Is == Argument::Result &&
                     Handle->Pointers == CUBLAS_POINTER_MODE_HOST;
  const cudaError_t Error = perform([&](Call &This) {
    const std::optional<Stream> On = This.stream(Handle->OnStream);
    if (!On)
      return cudaErrorInvalidResourceHandle;
    SimulatedDevice &Device = *On->Device;
    if (&Device != &simulator().Devices[Handle->Device])
      warnOfStrayHandle(Handle->Device);
    const Event Done = Device.queues().push(
        On->Line, [Self = *this, Compute, &Device]() mutable {
          return Self.run(Device, Compute);
        });
    return Waits ? This.wait(Device, Done) : cudaSuccess;
  });
  return Error ? refuse(CUBLAS_STATUS_EXECUTION_FAILED,
                        "the handle's stream is not valid")
               : CUBLAS_STATUS_SUCCESS;
}

} // namespace acccc::runtime::sim::blas
