#ifndef ACCCC_RUNTIME_TASKS_DEVICES_COORDINATOR_H
#define ACCCC_RUNTIME_TASKS_DEVICES_COORDINATOR_H

#include "tasks/devices/Dispatcher.h"

#include <thread>

namespace acccc::runtime::tasks {

/// The pool's way to the devices. One thread owns the directory, the caches and
/// the scheduler, so none has a lock; other threads leave it letters. It is a
/// member of the pool, and completes the tasks that ran on a device.
class Coordinator {
public:
  /// The first call looks for devices, and starts the thread. Gives null if
  /// there are none, or in the child of a fork.
  static Coordinator *get();

  /// For a task whose dependences are met. Gives false if the pool may run it
  /// at once. Else the pool gets it later, or a device does.
  bool divert(Task &Ready);
  /// For a device task in a final one. Sets Flag once it has run.
  void runAtOnce(Task &T, Task &Parent, std::atomic<bool> &Flag);

  /// For a body with no live children: sets Flag once their data is back.
  void flush(Task &Body, std::atomic<bool> &Flag);
  /// For a task that completes, and whose descendants have used a device.
  /// Returns once its captures may go.
  void forget(Task &Ending);
  /// For one whose captures have destructors, which may free its data.
  void doubtDataOf(Task &Ending);

  /// Whether the calling thread is its own, which must not wait for it.
  bool isCaller() const { return std::this_thread::get_id() == Thread; }

private:
  explicit Coordinator(std::span<Context *const> Devices, Options Read);

  void accept(Task &T, Task &Parent, std::function<void()> Wake);
  bool makeRoom(Place On, std::size_t Bytes);
  void post(Mailbox::Letter New);
  void await(const Mailbox::Letter &Work);
  [[noreturn]] void serve();
  void serveOnVirtualTime(VirtualTime &Clock);
  void plan();

  const Options Asked;
  Mailbox Letters;
  Steps Flow;
  Engine Devices;
  Coherence Data{Devices, Flow};
  Dispatcher Jobs{Devices, Data, Flow, Asked, Letters};
  std::atomic<std::thread::id> Thread;
  /// When the program last asked for something.
  std::atomic<double> LastRequest = 0;
};

} // namespace acccc::runtime::tasks

#endif
