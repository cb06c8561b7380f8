#ifndef ACCCC_RUNTIME_TASKS_STACK_H
#define ACCCC_RUNTIME_TASKS_STACK_H

#include <cstddef>
#include <cstdint>

namespace acccc::runtime::tasks {

/// A stack that its thread can leave and come back to.
class Stack {
public:
  /// What a new stack needs, so that tasks can nest on it and the innermost
  /// still has as much room as the sequential program.
  static std::size_t standardBytes();

  struct OfThisThread {};
  explicit Stack(OfThisThread);
  /// A guard page splits a mapping, and a process may have only so many.
  explicit Stack(bool IsGuarded);
  Stack(const Stack &) = delete;
  Stack &operator=(const Stack &) = delete;
  ~Stack();

  /// Whether another task may start on it. The caller must be running on it.
  bool hasRoom() const {
    return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) > Floor;
  }

  /// Each suspends the caller, which runs on this stack. Body never returns.
  void switchTo(Stack &Next);
  void start(Stack &Fresh, void (*Body)(void *), void *Argument);

private:
  template <class Jump> void leaveFor(Stack &Next, Jump Go);

  std::uintptr_t Bottom = 0;
  std::size_t Bytes = 0;
  std::uintptr_t Floor = 0;
  bool IsOwned = false;
  void *Saved = nullptr;
  void (*FirstCall)(void *) = nullptr;
  void *FirstArgument = nullptr;
  [[maybe_unused]] void *RaceDetectorFiber = nullptr;
};

} // namespace acccc::runtime::tasks

#endif
