#include "devices/remote/server/Strand.h"

#include <thread>

namespace acccc::runtime::remote {

void Crew::start(Step Work) {
  std::unique_lock Guard(Lock);
  Waiting.push_back(std::move(Work));
  const bool IsShort = Waiting.size() > Idle;
  Idle += IsShort;
  Guard.unlock();
  if (IsShort)
    std::thread([this] { serve(); }).detach();
  else
    HasWork.notify_one();
}

void Crew::serve() {
  pthread_setname_np(pthread_self(), "acccc-server");
  for (std::unique_lock Guard(Lock);; ++Idle) {
    HasWork.wait(Guard, [&] { return !Waiting.empty(); });
    --Idle;
    const Step Work = std::move(Waiting.front());
    Waiting.pop_front();
    Guard.unlock();
    Work();
    Guard.lock();
  }
}

void Strand::post(Step Next) {
  std::unique_lock Guard(Lock);
  Steps.push_back(std::move(Next));
  const bool WasIdle = Steps.size() == 1;
  Guard.unlock();
  if (WasIdle)
    Threads.start([this] { drain(); });
}

bool Strand::isIdle() {
  const std::scoped_lock Guard(Lock);
  return Steps.empty();
}

void Strand::drain() {
  for (std::unique_lock Guard(Lock); !Steps.empty(); Steps.pop_front()) {
    const Step &Next = Steps.front();
    Guard.unlock();
    Next();
    Guard.lock();
  }
}

} // namespace acccc::runtime::remote
