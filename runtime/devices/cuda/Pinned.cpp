#include "devices/cuda/Pinned.h"

#include "devices/cuda/CudaDevice.h"

namespace acccc::runtime::cuda {
namespace {

struct PinnedRanges {
  std::mutex Lock;
  std::map<Address, Range> ByStart;
};

PinnedRanges &pinned() {
  static PinnedRanges *const Only = new PinnedRanges;
  return *Only;
}

} // namespace

std::function<void()> pin(Device &Any, void *Start, std::size_t Bytes) {
  auto &Gpu = static_cast<CudaDevice &>(Any);
  if (Gpu.visit([&](const Driver &Cuda) {
        return Cuda.MemHostRegister(Start, Bytes, ForAllContexts);
      }) != Result::Success)
    return nullptr;
  const auto Low = reinterpret_cast<Address>(Start);
  const std::scoped_lock Held(pinned().Lock);
  pinned().ByStart[Low] = {Low, Low + Bytes};
  return [&Gpu, Start, Low] {
    // It fails only once the GPU has, which its work reports.
    Gpu.visit(
        [&](const Driver &Cuda) { return Cuda.MemHostUnregister(Start); });
    const std::scoped_lock Held(pinned().Lock);
    pinned().ByStart.erase(Low);
  };
}

bool isPinned(Range Bytes) {
  const std::scoped_lock Held(pinned().Lock);
  const auto Next = pinned().ByStart.upper_bound(Bytes.Low);
  return Next != pinned().ByStart.begin() &&
         std::prev(Next)->second.contains(Bytes);
}

} // namespace acccc::runtime::cuda
