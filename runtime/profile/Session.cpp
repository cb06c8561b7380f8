#include "profile/Session.h"

#include "profile/Messages.h"
#include "profile/Watchers.h"
#include "profile/files/Formats.h"
#include "profile/record/Recorder.h"

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <pthread.h>
#include <unistd.h>

namespace acccc::runtime {
namespace {

/// A file that the environment asks for.
struct Request {
  const char *Variable;
  /// Empty if there is none.
  std::string Pattern = {};

  /// The program may change its directory, and its environment.
  void read() {
    const char *Text = secure_getenv(Variable);
    if (!Text || !*Text)
      return;
    std::error_code Ignored;
    if (*Text != '/')
      for (const char Each :
           (std::filesystem::current_path(Ignored) / "").string())
        Pattern.append(Each == '%' ? 2 : 1, Each);
    Pattern += Text;
    if (const Status Result = file().check(); Result.failed())
      drop("cannot write '" + file().Path + "': " + Result.Message);
  }

  void drop(const std::string &Why) {
    warn(format("%s is ignored: %s", Variable, Why.c_str()));
    Pattern.clear();
  }

  Destination file() const { return Destination::expand(Pattern); }
};

struct Session {
  Request Profile = {"ACCCC_PROFILE"};
  Request Trace = {"ACCCC_TRACE"};
  pid_t Process = getpid();
  std::recursive_mutex Writing = {};
};

/// Never destroyed.
Session *&session() {
  static Session *Only = nullptr;
  return Only;
}

Destination graphBeside(const Destination &Trace) {
  std::filesystem::path Path = Trace.Path;
  if (Path.extension() == ".json")
    return Destination(Path.replace_extension(".dot"));
  return Destination(Trace.Path + ".dot");
}

void startRecording(const TaskGraph *OfParent) {
  if (session()->Profile.Pattern.empty() && session()->Trace.Pattern.empty())
    return stopWatching(ByRecorder);
  Recorder::current() = new Recorder;
  if (!session()->Trace.Pattern.empty())
    Recorder::current()->Graph = std::make_unique<TaskGraph>(OfParent);
  startWatching(ByRecorder);
}

/// A child starts afresh, and writes only files that are named after it.
void restartInChild() {
  if (!isRecording())
    return;
  session() = new Session{session()->Profile, session()->Trace};
  for (Request *Each : {&session()->Profile, &session()->Trace})
    if (!Destination::namesProcess(Each->Pattern))
      Each->Pattern.clear();
  ThreadLog::ownIfAny() = nullptr;
  startRecording(Recorder::current()->Graph.get());
}

__attribute__((constructor)) void startSession() {
  // The program may count on its being zero.
  const int Error = errno;
  Session &Own = *(session() = new Session);
  Own.Profile.read();
  Own.Trace.read();
  if (!Own.Trace.Pattern.empty() && Own.Trace.Pattern == Own.Profile.Pattern &&
      !Own.Trace.file().isStream())
    Own.Trace.drop("ACCCC_PROFILE names the same file");
  startRecording(nullptr);
  if (isRecording())
    pthread_atfork(nullptr, nullptr, restartInChild);
  errno = Error;
}

/// Runs after the program's own exit handlers, which may still hold regions.
__attribute__((destructor)) void endSession() { writeRecording(); }

void write(const Destination &To,
           const std::function<void(TextWriter &)> &Print) {
  if (const Status Result = To.write(Print); Result.failed())
    warn("cannot write '" + To.Path + "': " + Result.Message);
}

} // namespace

void writeRecording() {
  if (!session() || !Recorder::current() || session()->Process != getpid())
    return;
  Session &Own = *session();
  const std::scoped_lock Guard(Own.Writing);
  if (!isRecording())
    return;
  stopWatching(ByRecorder);
  Recorder &Kept = *Recorder::current();
  // First, so that the recording has the site of each task in it.
  const NumberedGraph Graph =
      Kept.Graph ? Kept.Graph->finish() : NumberedGraph();
  const Recording Run = Kept.finish();
  if (!Own.Profile.Pattern.empty())
    write(Own.Profile.file(), [&](TextWriter &Out) { printProfile(Run, Out); });
  if (Own.Trace.Pattern.empty())
    return;
  const Destination Trace = Own.Trace.file();
  write(Trace, [&](TextWriter &Out) { printTrace(Run, Graph, Out); });
  if (!Trace.isStream())
    write(graphBeside(Trace),
          [&](TextWriter &Out) { printGraph(Run, Graph, Out); });
}

} // namespace acccc::runtime
