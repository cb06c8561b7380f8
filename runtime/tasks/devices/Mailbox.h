#ifndef ACCCC_RUNTIME_TASKS_DEVICES_MAILBOX_H
#define ACCCC_RUNTIME_TASKS_DEVICES_MAILBOX_H

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

namespace acccc::runtime::tasks {

/// Work that any thread leaves for one thread, which does it in order.
class Mailbox {
public:
  using Letter = std::function<void()>;
  using Patience = std::optional<std::chrono::microseconds>;

  void post(Letter New) {
    std::unique_lock Guard(Lock);
    Letters.push_back(std::move(New));
    Guard.unlock();
    HasLetters.notify_one();
  }

  /// Does what is there, after waiting so long for something, or else for good.
  /// Gives whether there was any.
  bool work(Patience Longest) {
    const auto AreAny = [this] { return !Letters.empty(); };
    std::unique_lock Guard(Lock);
    if (!Longest)
      HasLetters.wait(Guard, AreAny);
    else if (Longest->count() != 0)
      HasLetters.wait_for(Guard, *Longest, AreAny);
    std::vector<Letter> Taken = std::exchange(Letters, {});
    Guard.unlock();
    for (Letter &Each : Taken)
      std::exchange(Each, nullptr)();
    return !Taken.empty();
  }

private:
  std::mutex Lock;
  std::condition_variable HasLetters;
  std::vector<Letter> Letters;
};

} // namespace acccc::runtime::tasks

#endif
