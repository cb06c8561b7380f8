// A simulated device behind the interface that all devices share.

#include "devices/Watcher.h"
#include "devices/sim/cuda/Session.h"

#include <utility>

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
    Inner.markInUse(Start, Bytes, IsInUse, lineOf(Where));
  }
  bool owns(std::uintptr_t Address) override {
    return Inner.memory().owns(Address);
  }
  Event copy(const Copy &What, Queue Where) override {
    const Turn Mine;
    return Inner.copy(What, lineOf(Where));
  }
  Event launch(Launch What, Queue Where) override {
    const Turn Mine;
    return Inner.launch(std::move(What), lineOf(Where));
  }
  void order(Queue Where, Event Awaited) override {
    const Turn Mine;
    Inner.queues().order(lineOf(Where), Awaited);
  }
  Status wait(Event Awaited) override {
    const Turn Mine;
    return Inner.queues().wait(Awaited);
  }
  bool hasPassed(Event Awaited) override {
    const Turn Mine;
    return Inner.queues().hasPassed(Awaited);
  }

  std::string driver() override { return "simulator"; }
  void makeCurrent() override { callingThread().Device = Number; }
  void *cudaDevice() override { return &Number; }
  void *cudaContext() override { return this; }
  void *exportStream(Queue Where) override {
    {
      const Turn Mine;
      if (const auto Found = Imported.find(Where); Found != Imported.end())
        return Found->second.first;
    }
    return streamOf(Number, Where);
  }
  bool importStream(Queue Where, void *Theirs) override {
    const Turn Mine;
    auto *Name = static_cast<cudaStream_t>(Theirs);
    const std::optional<Stream> Found = Call{Inner, {}}.stream(Name);
    if (!Found || Found->Device != &Inner)
      return false;
    Imported[Where] = {Name, Found->Line};
    return true;
  }
  /// Work goes on only for a caller that keeps asking about one event, so this
  /// gives the same until there is more.
  Event markEnd(Queue Where) override {
    const Turn Mine;
    Queues &Work = Inner.queues();
    const Queue Line = lineOf(Where);
    const Event Null = Work.lastPending(NullStream);
    if (Null && Line != NullStream &&
        std::exchange(NullSeen[Line], Null) != Null)
      return Work.push(Line, nullptr);
    return Work.lastPending(Line);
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
  Queue lineOf(Queue Where) const {
    const auto Found = Imported.find(Where);
    return Found == Imported.end() ? Where : Found->second.second;
  }

  int Number;
  SimulatedDevice &Inner;
  Watchers Watching;
  /// The program's streams that serve as queues, and their lines.
  std::map<Queue, std::pair<cudaStream_t, Queue>> Imported;
  /// The last work of the null stream that a line was put in order with.
  std::map<Queue, Event> NullSeen;
};

} // namespace
} // namespace sim

Status findSimulatedDevices(std::vector<std::unique_ptr<Device>> &Out) {
  for (int Number = 0; Number < int(sim::simulator().Devices.size()); ++Number)
    Out.push_back(std::make_unique<sim::Handle>(Number));
  return sim::simulator().Absence;
}

} // namespace acccc::runtime
