// What a worker tells the profile and the trace.

#include "profile/record/Activity.h"
#include "profile/record/Recorder.h"
#include "tasks/Worker.h"
#include "tasks/devices/Offer.h"

namespace acccc::runtime::tasks {
namespace {

SiteName typeOf(const Task &T) {
  return {SiteKind::Task, placeOf(*T.Site), labelOf(*T.Site)};
}

} // namespace

[[gnu::noinline]] void Worker::recordCreation(Task &New) {
  New.Node = 0;
  if (New.has(HasCallback))
    New.Callback->Traits &= ~IsRecorded;
  // Within a final task it is plain code, whose time is that task's.
  if (!New.has(HasBody) || !New.Site || Running->IsFinal || !isRecording()) {
    New.Traits &= ~IsRecorded;
    return;
  }
  TaskGraph *Graph = Recorder::current()->Graph.get();
  if (!Graph)
    return;
  if (!isInTask() && Root.Node == 0)
    Root.Node = Graph->addThread();
  std::vector<NodeAccess> Items;
  for (const Access &Each : New.Accesses.all())
    Items.push_back({{Each.Low, Each.RowBytes, Each.Stride, Each.Rows},
                     Each.isShared() ? Each.Kind & ~acccc_weak : 0,
                     Each.isWeak()});
  New.Node = Graph->addTask(Running->Self->Node,
                            ThreadLog::own().tallyOf(typeOf(New)).Site, Items);
}

/// For a task that is recorded or has a callback.
[[gnu::noinline]] void Worker::callInFull(Task &T) {
  std::optional<TaskActivity> Run;
  if (T.has(IsRecorded) && T.has(HasBody) && isRecording())
    Run.emplace(typeOf(T), T.Node);
  if (T.has(HasCallback))
    runAsPlainCode(*T.Callback);
  callBody(T);
}

} // namespace acccc::runtime::tasks
