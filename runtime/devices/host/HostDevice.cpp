#include "cores/Settings.h"
#include "devices/Device.h"
#include "profile/Messages.h"

#include <cstdlib>
#include <cstring>
#include <unistd.h>

namespace acccc::runtime {
namespace {

std::size_t bytesOfPages(int Which) {
  return std::size_t(sysconf(Which)) * std::size_t(sysconf(_SC_PAGESIZE));
}

/// Does its work at once, so every event has passed.
class HostDevice final : public Device {
public:
  DeviceFacts facts() override {
    return {"host", bytesOfPages(_SC_PHYS_PAGES),
            std::size_t(settings().Cores)};
  }
  std::size_t freeBytes() override { return bytesOfPages(_SC_AVPHYS_PAGES); }

  Status allocate(std::size_t Bytes, DeviceAddress &Out) override {
    void *Start = nullptr;
    if (posix_memalign(&Start, 256, Bytes) != 0)
      return {"out of host memory", true};
    Out = reinterpret_cast<DeviceAddress>(Start);
    return {};
  }
  void release(DeviceAddress Start) override {
    std::free(reinterpret_cast<void *>(Start));
  }
  bool owns(std::uintptr_t /*Address*/) override { return false; }

  Event copy(const Copy &What, Queue /*Where*/) override {
    for (std::size_t Row = 0; Row < What.Rows; ++Row)
      std::memmove(
          reinterpret_cast<void *>(What.To + (Row * What.ToStride)),
          reinterpret_cast<const void *>(What.From + (Row * What.FromStride)),
          What.RowBytes);
    return 0;
  }
  Event launch(Launch What, Queue /*Where*/) override {
    fail(What.Where, format("the kernel '%s' is for a GPU, not for the host",
                            What.Kernel.c_str()));
  }
  void order(Queue /*Where*/, Event /*Awaited*/) override {}
  Status wait(Event /*Awaited*/) override { return {}; }
  bool hasPassed(Event /*Awaited*/) override { return true; }
};

} // namespace

std::unique_ptr<Device> makeHostDevice() {
  return std::make_unique<HostDevice>();
}

} // namespace acccc::runtime
