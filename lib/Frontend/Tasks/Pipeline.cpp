#include "Frontend/Tasks/Pipeline.h"

#include "Frontend/Tasks/Check/Check.h"
#include "Frontend/Tasks/Devices/Definitions.h"
#include "Frontend/Tasks/Devices/DeviceText.h"
#include "Frontend/Tasks/Devices/Versions.h"
#include "Frontend/Tasks/Exclusion.h"
#include "Frontend/Tasks/Functions/Finding.h"
#include "Frontend/Tasks/Functions/Wrappers.h"
#include "Frontend/Tasks/Items.h"
#include "Frontend/Tasks/Loops/Shape.h"
#include "Frontend/Tasks/Loops/Variables.h"
#include "Frontend/Tasks/Reductions.h"
#include "Frontend/Tasks/Sharing.h"
#include "Frontend/Tasks/Sites.h"
#include "Frontend/Tasks/Statements.h"

namespace acccc {

void analyseTasks(TaskUnit &Unit) {
  if (Unit.Reader.taskPragmas().empty() || Unit.Diags.sawError())
    return;
  checkDirectives(Unit);
  findSites(Unit);
  for (TaskSite &Site : Unit.Sites) {
    if (Site.syntax().is(part::TaskLoop | part::For))
      Site.Nest = nestOf(Site, Unit.Diags);
    else if (Site.syntax().is(part::TaskAtomic))
      checkAtomic(Site, Unit);
    readClauses(Site, Unit);
  }
  findFunctionTasks(Unit);
  if (Unit.Diags.sawError())
    return;
  // From here on, each item names data.
  for (TaskSite &Site : Unit.Sites)
    if (Site.syntax().is(part::Task))
      shareVariables(Site, Unit);
    else if (Site.syntax().is(part::MakesTasks))
      shareLoopVariables(Site, Unit);
  chooseVersions(Unit);
  settleReductions(Unit);
  if (!Unit.Diags.sawError())
    checkTasks(Unit);
  encloseRegionBodies(Unit);
}

void writeTasks(TaskUnit &Unit) {
  for (const Pragma &P : Unit.Reader.taskPragmas())
    Unit.Editor.dropPragma(P.Introducer);
  writeDefinitions(Unit);
  if (!Unit.Opts.runsTasks())
    return writeSubstitutes(Unit);
  declareReductions(Unit);
  for (const TaskInstances Instances : byDirective(Unit))
    writeStatement(Instances, Unit);
  writeFunctionTasks(Unit);
  announceDeviceTasks(Unit);
  waitInMain(Unit);
}

} // namespace acccc
