#ifndef ACCCC_RUNTIME_PROFILE_PROFILE_H
#define ACCCC_RUNTIME_PROFILE_PROFILE_H

#include "cores/Settings.h"
#include "devices/Device.h"
#include "profile/Links.h"

#include <atomic>
#include <chrono>
#include <map>
#include <mutex>
#include <optional>
#include <tuple>

namespace acccc::runtime {

/// The construct for which work is done.
struct Origin {
  enum Kind : std::uint8_t { Compute, Data, Update, Call, Task };
  Kind What = Call;
  Site Where;
  int DeviceNumber = 0;
  Queue Lane = 0;
  DeviceKind Family = DeviceKind::Host;
  /// Data that a compute construct's own clauses move.
  bool IsForRegion = false;
};

/// Prints ACC_NOTIFY's lines, and keeps the figures of ACC_TIME's table.
class Profile {
public:
  /// Work on an asynchronous queue is counted, but not timed.
  using Time = std::optional<std::chrono::nanoseconds>;

  void enableTiming() { IsTimed = true; }
  bool isTimed() const { return IsTimed; }

  void enter(const Origin &From);
  void leave(const Origin &From);
  void notify(const Origin &From, const Copy &What);
  void notify(const Origin &From, const Launch &What);
  void notifyFallback(const Origin &From, const Site &Where, const char *Name);
  /// From is for the device that receives.
  void notifyPeer(const Origin &From, const Copy &What, int Sender);
  void notifyWait(const Origin &From);
  /// Verb is "allocate" or "free". The addresses are for the callbacks.
  void notifyMemory(const Origin &From, const char *Verb, const char *Name,
                    std::size_t Bytes, std::uintptr_t OnHost = 0,
                    DeviceAddress OnDevice = 0);

  void count(const Origin &From, const Copy &What, Time Taken);
  void count(const Origin &From, const Launch &What, Time Taken);
  /// Host code counts as one kernel; regions count their own.
  void startTask(const Origin &From, const char *Label, bool IsHostCode);
  Links &links() { return Carried; }
  void printTable();

private:
  struct Activity {
    long Count = 0;
    long Timed = 0;
    long Total = 0;
    long Least = 0;
    long Most = 0;
    std::string Shape;

    void add(Time Taken);
    void printTimes() const;
  };
  enum Act : std::uint8_t { Kernel, Upload, Download };
  struct Construct {
    long Reached = 0;
    std::map<std::tuple<int, Act, std::string>, Activity> Activities;

    void print(int Line, Origin::Kind What) const;
  };
  using Function = std::map<std::pair<int, Origin::Kind>, Construct>;

  Construct &constructOf(const Origin &From);
  void reach(const Origin &From);
  void printLine(const char *Verb, const Origin &From, const Site &Where,
                 const std::string &Details);

  std::atomic<bool> IsTimed = settings().IsTimed;
  std::atomic<int> Threads = 0;
  std::mutex Lock;
  /// By file, name and device.
  std::map<std::tuple<std::string, std::string, int>, Function> Functions;
  Links Carried;
  unsigned long Kernels = 0;
  unsigned long BytesToDevice = 0;
  unsigned long BytesFromDevice = 0;
};

} // namespace acccc::runtime

#endif
