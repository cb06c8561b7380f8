#include "tasks/Threads.h"

#include "profile/Messages.h"
#include "tasks/Stack.h"

#include <cstring>
#include <pthread.h>
#include <unistd.h>

namespace acccc::runtime::tasks {

void startThread(std::function<void()> Body) {
  pthread_attr_t Attributes;
  pthread_attr_init(&Attributes);
  pthread_attr_setstacksize(&Attributes, Stack::standardBytes());
  pthread_attr_setdetachstate(&Attributes, PTHREAD_CREATE_DETACHED);
  const auto Run = [](void *Function) -> void * {
    pthread_setname_np(pthread_self(), "acccc-tasks");
    (*static_cast<std::function<void()> *>(Function))();
    return nullptr;
  };
  pthread_t Thread = 0;
  const int Error = pthread_create(&Thread, &Attributes, Run,
                                   new std::function(std::move(Body)));
  pthread_attr_destroy(&Attributes);
  if (Error != 0)
    fail(format("cannot start a thread for tasks: %s; lower ACC_NUM_CORES",
                std::strerror(Error)));
}

void startHelperThread(std::function<void()> Body) {
  startThread([Body = std::move(Body)] {
    // It may have inherited the one core of a worker.
    if (cpu_set_t All; sched_getaffinity(getpid(), sizeof All, &All) == 0)
      sched_setaffinity(0, sizeof All, &All);
    Body();
  });
}

} // namespace acccc::runtime::tasks
