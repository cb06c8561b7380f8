#ifndef ACCCC_RUNTIME_DATA_REGION_H
#define ACCCC_RUNTIME_DATA_REGION_H

#include "data/HeldCache.h"
#include "data/OwnData.h"

namespace acccc::runtime {

/// One run of a region on a device. It serves the calls of offload.h, which
/// says what each does, for one host thread.
class RegionRun {
public:
  RegionRun(Context &On, const acccc_module &Module, const Site &Where,
            Queue Lane);
  RegionRun(const RegionRun &) = delete;
  RegionRun &operator=(const RegionRun &) = delete;
  /// Brings the results back.
  ~RegionRun();

  Context &context() const { return On; }
  Site siteAt(const char *File, int Line) const {
    return {File, From.Where.Function, Line};
  }

  void openLaunch();
  void use(Section Next) { Sections.push_back(std::move(Next)); }
  void useHeld(Address Base, bool MayWrite);
  bool place();
  void noteFallback(const char *File, int Line);
  Address onDevice(Address Base) const;
  DeviceAddress spanTable();
  long shape(std::array<long, 3> Blocks, std::array<unsigned, 3> Threads,
             bool IsCompact, std::size_t ScratchBytes);
  DeviceAddress launchMemory(std::size_t Bytes);
  DeviceAddress ticket();
  void launch(const char *Kernel, std::span<const std::byte> Arguments,
              const Site &Where);
  void readResult(Address To, DeviceAddress Source, std::size_t Bytes);

  void *access(Range Bytes, bool Writes) {
    if (Recent)
      if (const Window *Open = (*Recent)[Writes].find(Bytes))
        return Open->use(Bytes);
    return accessAnew(Bytes, Writes);
  }
  bool useOnHost(Range Bytes, bool Writes);
  bool useAllOnHost(bool Writes);
  void discard(Range Bytes);

private:
  Workspace &workspace();
  std::size_t scratchBudget(std::size_t Wanted);
  void prepareHeld(const Section &S);
  void *accessAnew(Range Bytes, bool Writes);
  void endSingleAccesses();

  Context &On;
  const acccc_module &Module;
  const Origin From;
  /// The next fallback has been told of, with its variable.
  bool IsFallbackNoted = false;
  OwnData Own;
  HeldCache Cache;
  std::unique_ptr<Workspace> Borrowed;

  std::vector<Section> Sections;
  std::array<unsigned, 3> Grid = {1, 1, 1};
  std::array<unsigned, 3> Block = {1, 1, 1};

  /// For loads and for stores; made for the first.
  std::unique_ptr<std::array<Windows, 2>> Recent;
  /// How many accesses found no window since the last launch.
  unsigned Misses = 0;
};

} // namespace acccc::runtime

#endif
