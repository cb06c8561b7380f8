// A handler inside the working process could not do this job: it may not call
// what removes a folder, and it never runs after the kernel's SIGKILL.

#include "Driver/Supervisor.h"

#include "Frontend/Compile/Nvcc.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/Signals.h"

#include <csignal>
#include <malloc.h>
#include <set>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace acccc {
namespace {

constexpr std::array Interrupts = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
constexpr std::array Crashes = {SIGABRT, SIGBUS, SIGFPE, SIGILL,
                                SIGSEGV, SIGSYS, SIGTRAP};

void copyPath(StringRef Path, std::array<char, PATH_MAX> &To) {
  *copy(Path.size() < To.size() ? Path : "", To.begin()) = '\0';
}

/// Empty if there can be none; whatever needs a file will then say why.
std::string makeFolder(bool MayRunNvcc) {
  SmallString<128> Root;
  sys::path::system_temp_directory(/*erasedOnReboot=*/true, Root);
  if (sys::fs::make_absolute(Root))
    return "";
  // LLVM puts a random digit for each `%` in the path of a temporary file.
  if (Root.str().contains('%') || (MayRunNvcc && !suitsNvcc(Root)))
    Root = P_tmpdir;
  std::string Folder = (Root + "/acccc-XXXXXX").str();
  return mkdtemp(Folder.data()) ? Folder : "";
}

/// Those of `dir/heat.o` are named like `dir/heat-1a2b3c4d.o.tmp`.
void removeDraftsOf(StringRef Output) {
  const Regex Draft("^" + Regex::escape(sys::path::stem(Output)) +
                    "-[0-9a-f]{8}" +
                    Regex::escape(sys::path::extension(Output)) + "\\.tmp$");
  const StringRef Folder = sys::path::parent_path(Output);
  std::error_code Failure;
  for (sys::fs::directory_iterator Each(Folder.empty() ? "." : Folder, Failure);
       !Failure && Each != sys::fs::directory_iterator();
       Each.increment(Failure))
    if (Draft.match(sys::path::filename(Each->path())))
      unlink(Each->path().c_str());
}

std::set<pid_t> children() {
  std::set<pid_t> All;
  if (const auto List = MemoryBuffer::getFileAsStream(
          formatv("/proc/self/task/{0}/children", getpid())))
    for (const StringRef Word : split((*List)->getBuffer(), ' '))
      if (pid_t Id = 0; to_integer(Word, Id))
        All.insert(Id);
  return All;
}

/// The worker's tools became our children when it ended, and so do theirs.
/// Spared are those that a shell left us, such as the `tee` of `2> >(tee log)`.
void stopOrphans(const std::set<pid_t> &Spared) {
  for (bool FoundAny = true; std::exchange(FoundAny, false);)
    for (const pid_t Id : children())
      if (!Spared.contains(Id) && kill(Id, SIGKILL) == 0)
        FoundAny |= waitpid(Id, nullptr, 0) == Id;
}

/// Trees are walked by recursion, here and in Clang. Linux keeps at least
/// 128 MiB free for the stack, whatever the limit was at the start.
void widenStack() {
  constexpr rlim_t Bytes = 100 << 20;
  rlimit Stack{};
  if (getrlimit(RLIMIT_STACK, &Stack) != 0 || Stack.rlim_cur >= Bytes)
    return;
  Stack.rlim_cur = std::min(Bytes, Stack.rlim_max);
  setrlimit(RLIMIT_STACK, &Stack);
}

/// A compile fills tens of megabytes, and a fault for each small page costs
/// a twentieth of its time.
void prepareHeap() {
  constexpr int Bytes = 30 << 20;
  // So the block comes from the heap, and stays there when it is freed.
  mallopt(M_MMAP_THRESHOLD, Bytes + (1 << 20));
  mallopt(M_TRIM_THRESHOLD, 2 * Bytes);
  void *volatile Block = std::malloc(Bytes);
  void *Start = Block;
  std::size_t Room = Bytes;
  constexpr std::size_t HugePage = 2 << 20;
  if (Start && std::align(HugePage, HugePage, Start, Room))
    madvise(Start, Room, MADV_HUGEPAGE);
  std::free(Block);
}

/// LLVM gives up in this way when it cannot write, for one.
void reportFatalError(void *Name, const char *Reason, bool) {
  errs() << *static_cast<StringRef *>(Name) << ": error: " << Reason << '\n';
}

/// LLVM's handler removes the worker's unfinished files, but a second signal
/// would cut it short, and `timeout` sends two. So the worker heeds only this
/// one, which comes once.
constexpr int StopWorker = SIGUSR2;

class Signals {
public:
  /// From here on they are only taken when they are waited for.
  Signals() {
    sys::unregisterHandlers();
    std::signal(SIGCHLD, SIG_DFL);
    sigemptyset(&Awaited);
    sigaddset(&Awaited, SIGCHLD);
    for (const int Each : Interrupts) {
      struct sigaction Action{};
      sigaction(Each, nullptr, &Action);
      // What `nohup` ignores stays ignored.
      if (Action.sa_handler != SIG_IGN)
        sigaddset(&Awaited, Each);
    }
    sigset_t Blocked = Awaited;
    sigaddset(&Blocked, StopWorker);
    sigprocmask(SIG_BLOCK, &Blocked, &Before);
  }

  void prepareWorker() const {
    // Tools would inherit SIG_IGN, but they do not inherit a handler.
    const auto Disregard = [&] {
      for (const int Each : Interrupts)
        std::signal(Each, sigismember(&Awaited, Each) ? +[](int) {} : SIG_IGN);
    };
    std::signal(StopWorker, SIG_DFL);
    // This brings all of LLVM's handlers back, each of which restores the rest.
    Disregard();
    sys::SetOneShotPipeSignalFunction(sys::DefaultOneShotPipeSignalHandler);
    Disregard();
    // A write beyond `ulimit -f` then fails as on a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
    prctl(PR_SET_PDEATHSIG, StopWorker);
    unblock();
  }

  void unblock() const { sigprocmask(SIG_SETMASK, &Before, nullptr); }

  /// Gives the status of waitpid. The first interrupt is noted, and stops it.
  int waitFor(pid_t Worker, int &Interrupt) const {
    int Status = 0;
    while (waitpid(Worker, &Status, WNOHANG) == 0)
      if (const int Next = sigwaitinfo(&Awaited, nullptr);
          Interrupt == 0 && is_contained(Interrupts, Next)) {
        Interrupt = Next;
        kill(Worker, StopWorker);
        kill(Worker, SIGCONT);
      }
    return Status;
  }

private:
  sigset_t Awaited{};
  sigset_t Before{};
};

/// So that make and the shell see what happened. Any core file is the worker's.
int endBy(int Signal) {
  constexpr rlimit NoCore{};
  setrlimit(RLIMIT_CORE, &NoCore);
  sys::unregisterHandlers();
  std::signal(Signal, SIG_DFL);
  raise(Signal);
  constexpr int SignalBase = 128;
  return SignalBase + Signal;
}

} // namespace

void JobProgress::startCompile(StringRef From, StringRef To) {
  copyPath(From, Source);
  copyPath(To, Object);
}

void JobProgress::endCompile(bool Failed) {
  if (Failed && Object.front())
    removeDraftsOf(Object.data());
  startCompile("", "");
}

void JobProgress::expectOutput(StringRef Path) {
  if (sys::fs::status(Path, Earlier))
    Earlier = sys::fs::file_status();
  copyPath(Path, Output);
}

void JobProgress::removeOutput() const {
  sys::fs::file_status Now;
  if (!sys::fs::status(Output.data(), Now) && sys::fs::is_regular_file(Now) &&
      Now.getLastModificationTime() != Earlier.getLastModificationTime())
    unlink(Output.data());
}

int supervise(StringRef Name, bool MayRunNvcc,
              function_ref<int(JobProgress &)> Work,
              function_ref<void(StringRef)> OnCrash) {
  outs().flush();
  const Signals Mask;
  const std::set<pid_t> Inherited = children();
  void *Shared = mmap(nullptr, sizeof(JobProgress), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  auto *Progress = Shared == MAP_FAILED ? nullptr : new (Shared) JobProgress;
  const std::string Folder = makeFolder(MayRunNvcc);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const pid_t Worker = Progress ? fork() : -1;
  if (Worker == 0) {
    if (!Folder.empty())
      setenv("TMPDIR", Folder.c_str(), /*replace=*/1);
    Mask.prepareWorker();
    widenStack();
    prepareHeap();
    const ScopedFatalErrorHandler Fatal(reportFatalError, &Name);
    return Work(*Progress);
  }

  int Signal = 0;
  int Status = 1;
  std::string Source;
  if (Worker < 0) {
    errs() << Name << ": error: cannot start a process: " << strerror(errno)
           << '\n';
  } else {
    const int End = Mask.waitFor(Worker, Signal);
    if (WIFEXITED(End))
      Status = WEXITSTATUS(End);
    else if (Signal == 0)
      Signal = WTERMSIG(End);
    // A tool that was killed may have left tools of its own.
    if (Status != 0) {
      stopOrphans(Inherited);
      Source = Progress->source();
      Progress->endCompile(/*Failed=*/true);
      Progress->removeOutput();
    }
  }
  if (!Folder.empty())
    (void)!sys::fs::remove_directories(Folder);
  Mask.unblock();
  if (Signal == 0)
    return Status;
  if (is_contained(Crashes, Signal))
    OnCrash(Source);
  else if (!is_contained(Interrupts, Signal))
    errs() << Name << ": error: the compile was stopped: " << strsignal(Signal)
           << (Signal == SIGKILL ? ", perhaps for want of memory\n" : "\n");
  return endBy(Signal);
}

} // namespace acccc
