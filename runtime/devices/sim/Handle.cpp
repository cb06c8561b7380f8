// A simulated device behind the interface that all devices share.

#include "devices/Watcher.h"
#include "devices/sim/cuda/Session.h"

namespace acccc::runtime {
namespace sim {
namespace {

class Handle final : public Device {
public:
  explicit Handle(int Number)
      : Number(Number), Inner(simulator().Devices[Number]) {}

  DeviceFacts facts() override {
    return {std::string(DeviceName), Inner.memory().capacity(),
            Multiprocessors * ThreadsPerMultiprocessor};
  }
  std::size_t freeBytes() override {
    const Turn Mine;
    return Inner.memory().freeBytes();
  }
  Status allocate(std::size_t Bytes, DeviceAddress &Out) override {
    const Turn Mine;
    return Inner.memory().allocate(Bytes, Out);
  }
  void release(DeviceAddress Start) override {
    const Turn Mine;
    Inner.release(Start);
  }
  void markInUse(DeviceAddress Start, std::size_t Bytes, bool IsInUse,
                 Queue Where) override {
    const Turn Mine;
    Inner.markInUse(Start, Bytes, IsInUse, Where);
  }
  bool owns(std::uintptr_t Address) override {
    return Inner.memory().owns(Address);
  }
  Event copy(const Copy &What, Queue Where) override {
    const Turn Mine;
    return Inner.copy(What, Where);
  }
  Event launch(Launch What, Queue Where) override {
    const Turn Mine;
    return Inner.launch(std::move(What), Where);
  }
  void order(Queue Where, Event Awaited) override {
    const Turn Mine;
    Inner.queues().order(Where, Awaited);
  }
  Status wait(Event Awaited) override {
    const Turn Mine;
    return Inner.queues().wait(Awaited);
  }
  bool hasPassed(Event Awaited) override {
    const Turn Mine;
    return Inner.queues().hasPassed(Awaited);
  }

  void whenDone(Queue Where, const Completion &Done) override {
    Queues &Work = Inner.queues();
    const Event End = [&] {
      const Turn Mine;
      return Work.push(Where, nullptr);
    }();
    const auto Wait = [&Work, End] {
      const Turn Mine;
      return Work.wait(End);
    };
    Watching.watch(Where, Wait, Done);
  }
  bool reaches(Device &Source) override {
    return dynamic_cast<Handle *>(&Source) != nullptr;
  }
  Event copyFrom(Device &Source, const Copy &What, Queue Where) override {
    const Turn Mine;
    return Inner.copyFrom(static_cast<Handle &>(Source).Inner, What, Where);
  }
  void call(const HostCall &What, Queue Where) override {
    runHostCode(What, Number, Where);
  }

private:
  int Number;
  SimulatedDevice &Inner;
  Watchers Watching;
};

} // namespace
} // namespace sim

Status findSimulatedDevices(std::vector<std::unique_ptr<Device>> &Out) {
  for (int Number = 0; Number < int(sim::simulator().Devices.size()); ++Number)
    Out.push_back(std::make_unique<sim::Handle>(Number));
  return sim::simulator().Absence;
}

} // namespace acccc::runtime
