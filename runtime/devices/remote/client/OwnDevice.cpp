#include "devices/remote/client/OwnDevice.h"

#include "devices/remote/client/RemoteDevice.h"

namespace acccc::runtime::remote {
namespace {

class OwnDevice final : public Device {
public:
  explicit OwnDevice(std::unique_ptr<Device> Own) : Inner(std::move(Own)) {}

  bool reaches(Device &Source) override {
    auto *Near = dynamic_cast<OwnDevice *>(&Source);
    return !Near || Inner->reaches(*Near->Inner);
  }
  Event copyFrom(Device &Source, const Copy &What, Queue Where) override {
    if (auto *Near = dynamic_cast<OwnDevice *>(&Source))
      return Inner->copyFrom(*Near->Inner, What, Where);
    const Status Result =
        static_cast<RemoteDevice &>(Source).copyTo(*Inner, What, Where);
    const std::scoped_lock Guard(Lock);
    if (!FirstError.failed())
      FirstError = Result;
    return 0;
  }
  Status wait(Event Awaited) override { return orFirst(Inner->wait(Awaited)); }
  void whenDone(Queue Where, const Completion &Done) override {
    Inner->whenDone(
        Where, [this, Done](Status Own) { Done(orFirst(std::move(Own))); });
  }

  DeviceFacts facts() override { return Inner->facts(); }
  std::size_t freeBytes() override { return Inner->freeBytes(); }
  Status allocate(std::size_t Bytes, DeviceAddress &Out) override {
    return Inner->allocate(Bytes, Out);
  }
  void release(DeviceAddress Start) override { Inner->release(Start); }
  void markInUse(DeviceAddress Start, std::size_t Bytes, bool IsInUse,
                 Queue Where) override {
    Inner->markInUse(Start, Bytes, IsInUse, Where);
  }
  bool owns(std::uintptr_t At) override { return Inner->owns(At); }
  Event copy(const Copy &What, Queue Where) override {
    return Inner->copy(What, Where);
  }
  Event launch(Launch What, Queue Where) override {
    return Inner->launch(std::move(What), Where);
  }
  void order(Queue Where, Event Awaited) override {
    Inner->order(Where, Awaited);
  }
  bool hasPassed(Event Awaited) override { return Inner->hasPassed(Awaited); }
  std::string driver() override { return Inner->driver(); }
  void makeCurrent() override { Inner->makeCurrent(); }
  void *cudaDevice() override { return Inner->cudaDevice(); }
  void *cudaContext() override { return Inner->cudaContext(); }
  void *exportStream(Queue Where) override {
    return Inner->exportStream(Where);
  }
  bool importStream(Queue Where, void *Stream) override {
    return Inner->importStream(Where, Stream);
  }
  Event markEnd(Queue Where) override { return Inner->markEnd(Where); }
  void call(const HostCall &What, Queue Where) override {
    Inner->call(What, Where);
  }

private:
  Status orFirst(Status Own) {
    const std::scoped_lock Guard(Lock);
    return Own.failed() ? std::move(Own) : FirstError;
  }

  const std::unique_ptr<Device> Inner;
  std::mutex Lock;
  /// Of the copies from servers.
  Status FirstError;
};

} // namespace

std::unique_ptr<Device> linkToServers(std::unique_ptr<Device> Own) {
  return std::make_unique<OwnDevice>(std::move(Own));
}

} // namespace acccc::runtime::remote
