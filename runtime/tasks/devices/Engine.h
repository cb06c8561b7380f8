#ifndef ACCCC_RUNTIME_TASKS_DEVICES_ENGINE_H
#define ACCCC_RUNTIME_TASKS_DEVICES_ENGINE_H

#include "data/Context.h"
#include "devices/HostCall.h"
#include "tasks/devices/Mailbox.h"
#include "tasks/devices/Offer.h"
#include "tasks/devices/VirtualTime.h"

namespace acccc::runtime::tasks {

/// Rows that go from one place to another. On each side they lie at their host
/// addresses plus a shift.
struct Move {
  struct Part {
    Rows Bytes;
    const char *Name;
  };

  Place From;
  Place To;
  Address FromShift;
  Address ToShift;
  /// The bytes are on their way from one device to another, through the host.
  bool IsRelayed;
  acccc_task_site For;
  std::vector<Part> Parts;

  std::size_t bytes() const;
};

/// A task's body, for a device.
struct Body {
  HostCall Call;
  bool IsRegions;
  /// How long it takes on virtual time.
  double GivenSeconds;
  /// As in Task.
  std::uint32_t Node;
};

/// Carries out steps. A call to a device may block, so each device has threads
/// for its bodies, its inputs and its outputs. The rest is the coordinator's.
class Engine {
public:
  Engine(std::span<Context *const> Devices, const Options &Asked,
         Mailbox &Coordinator, Steps &Flow);

  int size() const { return int(Units.size()); }
  Context &device(Place Which) const { return Units[Which].Shared; }
  Context &forBodies(Place Which) { return Units[Which].Own; }
  bool isRemote(Place Which) const { return Units[Which].Server >= 0; }
  /// Whether bytes can go straight from one to the other.
  bool connects(Place From, Place To);
  /// As measured so far.
  double secondsToMove(double Bytes) const {
    return Bytes * MovingSeconds / MovedBytes;
  }

  /// Each finishes S when the work has ended. An error ends the program.
  void move(const Move &What, const StepPointer &S);
  void run(const Body &What, Place On, const StepPointer &S);
  /// How long the last body that ended on that device took.
  double lastSeconds(Place On) const { return Units[On].LastSeconds; }

  /// Null on real time.
  VirtualTime *virtualTime() { return Virtual ? &*Virtual : nullptr; }
  /// Whether any work is really under way.
  bool isBusy() const { return UnderWay != 0; }

private:
  struct Lane {
    Mailbox Work;
    bool HasThread = false;
    double LastEnd = 0;
  };
  struct Unit {
    explicit Unit(Context &Of);

    Context &Shared;
    /// For the bodies' regions, which find the task's copies in its table.
    Context Own;
    const int Server;
    Lane Bodies;
    Lane Inputs;
    Lane Outputs;
    double LastSeconds = 0;
    std::map<Place, bool> Reaches;
  };
  /// Takes the seconds that some work had its lane for.
  using Timed = std::function<void(double)>;

  void issue(Lane &By, Device &Target, Queue Where, std::function<void()> Work,
             std::function<std::string()> Describe, const StepPointer &S,
             Timed Ended);
  Copy counted(const Move &What, const Move::Part &Moved, Queue Where);

  std::deque<Unit> Units;
  Mailbox &Coordinator;
  Steps &Flow;
  std::optional<VirtualTime> Virtual;
  const bool IsDry;
  long UnderWay = 0;
  /// Recent transfers; at first a guess.
  double MovedBytes = 4e6;
  double MovingSeconds = 1e-3;
};

} // namespace acccc::runtime::tasks

#endif
