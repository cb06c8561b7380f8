#include "devices/Watcher.h"

#include <condition_variable>
#include <deque>
#include <thread>

namespace acccc::runtime {

struct Watchers::Watcher {
  using Job = std::function<void()>;

  /// An empty job ends the thread.
  void add(Job Next) {
    {
      const std::scoped_lock Held(Lock);
      Jobs.push_back(std::move(Next));
    }
    Added.notify_one();
  }

  Job take() {
    std::unique_lock Held(Lock);
    Added.wait(Held, [&] { return !Jobs.empty(); });
    Job Next = std::move(Jobs.front());
    Jobs.pop_front();
    return Next;
  }

  std::mutex Lock;
  std::condition_variable Added;
  std::deque<Job> Jobs;
};

Watchers::~Watchers() {
  for (const auto &[Where, Each] : OfQueue)
    Each->add(nullptr);
}

void Watchers::watch(Queue Where, std::function<Status()> Wait,
                     Completion Done) {
  const std::scoped_lock Held(Lock);
  std::shared_ptr<Watcher> &Own = OfQueue[Where];
  if (!Own) {
    Own = std::make_shared<Watcher>();
    std::thread([Own] {
      while (const Watcher::Job Next = Own->take())
        Next();
    }).detach();
  }
  Own->add([Wait = std::move(Wait), Done = std::move(Done)] { Done(Wait()); });
}

} // namespace acccc::runtime
