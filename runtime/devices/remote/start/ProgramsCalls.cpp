// libacccc-mpi.so, which comes before MPI in a program that calls MPI itself.
// With servers, the runtime starts and ends MPI. With none, each call goes on
// to the next definition. So that this works with any MPI, nothing here knows
// its types: on x86-64 each of these arguments takes one word.

#include "devices/remote/start/Job.h"
#include "profile/Messages.h"

#include <dlfcn.h>

using namespace acccc::runtime;
using namespace acccc::runtime::remote;

namespace {

using Word = std::uintptr_t;
constexpr int Success = 0;

template <class... Values> int callNext(const char *Name, Values... Arguments) {
  void *Next = dlsym(RTLD_NEXT, Name);
  if (!Next)
    fail(format("the program calls %s, but has no MPI library", Name));
  return reinterpret_cast<int (*)(Values...)>(Next)(Arguments...);
}

int reach(Job::Stage Next) {
  job()->Program = Next;
  return Success;
}

int tell(int *Out, int Value) {
  *Out = Value;
  return Success;
}

void refuseWorld(const char *Name, Word Communicator) {
  if (job() && job()->isWorld(Communicator))
    fail(format("%s on MPI_COMM_WORLD would wait for ever for the servers; use "
                "acccc_app_communicator()",
                Name));
}

void refuseServer(const char *Name, Word Communicator, Word Rank) {
  if (job() && int(Rank) >= job()->Clients && job()->isWorld(Communicator))
    fail(format("%s names rank %d of MPI_COMM_WORLD, which is a server; use "
                "acccc_app_communicator()",
                Name, int(Rank)));
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

int MPI_Init(int *Count, char ***Arguments) {
  return job() ? reach(Job::Stage::Initialized)
               : callNext(__func__, Count, Arguments);
}

int MPI_Init_thread(int *Count, char ***Arguments, int Asked, int *Given) {
  if (!job())
    return callNext(__func__, Count, Arguments, Asked, Given);
  *Given = job()->ThreadLevel;
  return reach(Job::Stage::Initialized);
}

int MPI_Finalize() {
  return job() ? reach(Job::Stage::Finalized) : callNext(__func__);
}

int MPI_Initialized(int *Flag) {
  return job() ? tell(Flag, job()->Program != Job::Stage::Before)
               : callNext(__func__, Flag);
}

int MPI_Finalized(int *Flag) {
  return job() ? tell(Flag, job()->Program == Job::Stage::Finalized)
               : callNext(__func__, Flag);
}

// None of these has more than twelve arguments. The words beyond a call's own
// are passed on unread.
#define CHECKED(Name, Check)                                                   \
  int Name(Word A0, Word A1, Word A2, Word A3, Word A4, Word A5, Word A6,      \
           Word A7, Word A8, Word A9, Word A10, Word A11) {                    \
    Check;                                                                     \
    static auto *const Next =                                                  \
        reinterpret_cast<decltype(&(Name))>(dlsym(RTLD_NEXT, #Name));          \
    return Next(A0, A1, A2, A3, A4, A5, A6, A7, A8, A9, A10, A11);             \
  }
#define COLLECTIVE(Name, Communicator)                                         \
  CHECKED(Name, refuseWorld(#Name, A##Communicator))
#include "devices/remote/start/Collectives.def"

#define MESSAGE(Name) CHECKED(Name, refuseServer(#Name, A5, A3))
MESSAGE(MPI_Send)
MESSAGE(MPI_Ssend)
MESSAGE(MPI_Bsend)
MESSAGE(MPI_Isend)
MESSAGE(MPI_Issend)
MESSAGE(MPI_Send_init)
MESSAGE(MPI_Recv)
MESSAGE(MPI_Irecv)
MESSAGE(MPI_Recv_init)
#define EXCHANGE(Name, To, From, Communicator)                                 \
  CHECKED(Name, (refuseServer(#Name, A##Communicator, A##To),                  \
                 refuseServer(#Name, A##Communicator, A##From)))
EXCHANGE(MPI_Sendrecv, 3, 8, 10)
EXCHANGE(MPI_Sendrecv_replace, 3, 5, 7)
}
// NOLINTEND(readability-identifier-naming)
