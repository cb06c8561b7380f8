#include "api/Runtime.h"
#include "data/Declared.h"
#include "data/Managed.h"
#include "data/Region.h"

using namespace acccc::runtime;

namespace {

RegionRun &runAt(void *Region) { return *static_cast<RegionRun *>(Region); }

Range rangeOf(const void *Start, long Bytes) {
  return {addressOf(Start), addressOf(Start) + Bytes};
}

bool writes(int Manner) { return (Manner & acccc_writes) != 0; }

} // namespace

void acccc_register(const acccc_module *Module) {
  Runtime::get().notice(*Module);
}

void acccc_enable_timing() { Runtime::get().profile().enableTiming(); }

void *acccc_region_open_at(const acccc_module *Module, const char *Function,
                           const char *File, int Line) {
  const Site Where = {File, Function, Line};
  Context *On = Runtime::get().deviceFor(*Module, Where);
  if (!On)
    return nullptr;
  holdDeclared(*On);
  ++Runtime::thread().Regions;
  return new RegionRun(*On, *Module, Where, Runtime::thread().Lane);
}

void acccc_region_close(void *Region) {
  if (Region)
    --Runtime::thread().Regions;
  delete static_cast<RegionRun *>(Region);
}

void acccc_discard(void *Region, const void *Start, long Bytes) {
  if (Bytes > 0)
    runAt(Region).discard(rangeOf(Start, Bytes));
}

void acccc_fall_back_at(void *Region, const char *File, int Line) {
  runAt(Region).noteFallback(File, Line);
}

bool acccc_holds_memory() { return Runtime::get().current().holdsMemory(); }

void acccc_launch_open(void *Region) { runAt(Region).openLaunch(); }

void acccc_use_at(void *Region, const void *Base, long Low, long High,
                  int Manner, const char *Name, const char *File, int Line) {
  if (High <= Low)
    return;
  RegionRun &Run = runAt(Region);
  Run.use({.Base = addressOf(Base),
           .Bytes = {addressOf(Base) + Low, Address(High) - Address(Low)},
           .What = {Name, Run.siteAt(File, Line)},
           .Reads = (Manner & acccc_reads) != 0,
           .MayWrite = writes(Manner),
           .IsLoose = (Manner & acccc_loosely) != 0,
           .IsWhole = (Manner & acccc_wholly) != 0});
}

void acccc_overwrite_at(void *Region, const void *Base, long Low, long RowBytes,
                        long Stride, long Count, const char *Name,
                        const char *File, int Line) {
  // Keeping track of a row takes as long as moving a few hundred bytes.
  constexpr std::size_t ManyRows = 4096;
  constexpr std::size_t SmallStride = 256;
  if (RowBytes <= 0 || Count <= 0)
    return;
  const Rows Written = Rows::of(addressOf(Base) + Low, RowBytes, Stride, Count);
  const bool IsTooFine =
      Written.Count > ManyRows && Written.Stride <= SmallStride;
  RegionRun &Run = runAt(Region);
  Run.use({.Base = addressOf(Base),
           .Bytes = IsTooFine ? Rows::of(Written.hull()) : Written,
           .What = {Name, Run.siteAt(File, Line)},
           .MayWrite = IsTooFine,
           .Overwrites = !IsTooFine});
}

bool acccc_is_held(void *Region, const void *Base) {
  return runAt(Region).context().isHeld(addressOf(Base)) ||
         !heapBlockAt(addressOf(Base)).empty();
}

void acccc_use_held(void *Region, const void *Base, int Manner) {
  runAt(Region).useHeld(addressOf(Base), writes(Manner));
}

bool acccc_launch_place(void *Region) { return runAt(Region).place(); }

void *acccc_on_device(void *Region, const void *Base) {
  return bytesAt(runAt(Region).onDevice(addressOf(Base)));
}

void *acccc_span_table(void *Region) {
  return bytesAt(runAt(Region).spanTable());
}

long acccc_launch_shape(void *Region, long BlocksX, long BlocksY, long BlocksZ,
                        int ThreadsX, int ThreadsY, int ThreadsZ,
                        bool IsCompact, long ScratchBytes) {
  return runAt(Region).shape(
      {BlocksX, BlocksY, BlocksZ},
      {unsigned(ThreadsX), unsigned(ThreadsY), unsigned(ThreadsZ)}, IsCompact,
      std::max(ScratchBytes, 0L));
}

void *acccc_launch_memory(void *Region, long Bytes) {
  return bytesAt(runAt(Region).launchMemory(Bytes));
}

void *acccc_launch_ticket(void *Region) {
  return bytesAt(runAt(Region).ticket());
}

void acccc_launch_at(void *Region, const char *Kernel, const void *Arguments,
                     long ArgumentBytes, const char *File, int Line) {
  RegionRun &Run = runAt(Region);
  Run.launch(
      Kernel,
      {static_cast<const std::byte *>(Arguments), std::size_t(ArgumentBytes)},
      Run.siteAt(File, Line));
}

void acccc_launch_result(void *Region, void *To, const void *From, long Bytes) {
  runAt(Region).readResult(addressOf(To), addressOf(From), Bytes);
}

void *acccc_host_load(void *Region, const void *At, long Bytes) {
  return runAt(Region).access(rangeOf(At, Bytes), false);
}

void *acccc_host_store(void *Region, void *At, long Bytes) {
  return runAt(Region).access(rangeOf(At, Bytes), true);
}

bool acccc_host_use(void *Region, long Low, long High, int Manner) {
  // Loose bounds may start below all memory.
  return runAt(Region).useOnHost(
      {Address(std::max(Low, 0L)), Address(std::max(High, 0L))},
      writes(Manner));
}

bool acccc_host_use_all(void *Region, int Manner) {
  return runAt(Region).useAllOnHost(writes(Manner));
}
