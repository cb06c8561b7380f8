#include "Frontend/Tasks/Devices/Definitions.h"

#include "Frontend/Lower/Region.h"
#include "Frontend/Tasks/Devices/Kinds.h"
#include "Frontend/Tasks/Devices/Versions.h"
#include "Frontend/Tasks/Kernels/Keywords.h"
#include "Frontend/Tasks/TaskText.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/Mangle.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using llvm::formatv;

namespace acccc {
namespace {

/// The functions of this file that are `device(cuda)` tasks.
llvm::MapVector<const FunctionDecl *, const Pragma *>
deviceDefinitions(const TaskUnit &Unit) {
  llvm::MapVector<const FunctionDecl *, const Pragma *> All;
  const auto Add = [&](const FunctionDecl &F, const Pragma *Source) {
    const FunctionDecl *Definition = nullptr;
    if (namesDevice(Source->Syntax, "cuda") && !isKernel(F) &&
        F.hasBody(Definition))
      All[Definition] = Source;
  };
  for (const FunctionTask &Task : Unit.Functions.Tasks) {
    Add(*Task.Declared, Task.Source);
    if (const auto *Template = Task.Declared->getDescribedFunctionTemplate())
      for (const FunctionDecl *Instance : Template->specializations())
        Add(*Instance, Task.Source);
    for (const TaskSite &Site : Task.Sites)
      Add(*Site.Function, Task.Source);
  }
  return All;
}

void enclose(const clang::Stmt &Body, const std::string &Start,
             SourceEditor &Editor) {
  Editor.surround(Body.getBeginLoc(), Editor.throughSemicolon(Body.getEndLoc()),
                  "{ " + Start, "}");
}

/// A symbol that exists only if F is a body of regions.
std::string declareMarker(const FunctionDecl &F, TaskUnit &Unit) {
  std::string Name =
      "acccc_regions_in_" + ASTNameGenerator(Unit.Context).getName(&F);
  llvm::erase_if(Name, [](char C) { return !llvm::isAlnum(C) && C != '_'; });
  Unit.Prelude += "__attribute__((__weak__, __visibility__(\"default\"))) "
                  "extern const char " +
                  Name + ";\n";
  return Name;
}

/// Clang generates nothing for the statement of an `if (0)`.
void drop(const FunctionDecl &F, const Pragma &Source, TaskUnit &Unit) {
  const SourceSpan Where = spanOf(Unit.Context, Source.where());
  const std::string Message =
      formatv("{0}:{1}: the task '{2}' needs a device, and '-ta' named none",
              Where.File, Where.Line, F.getNameAsString());
  Unit.Editor.useTasks("acccc/device_code.h");
  enclose(*F.getBody(),
          "acccc_task_dropped(" + stringLiteral(Message) + "); if (0)",
          Unit.Editor);
}

} // namespace

void encloseRegionBodies(TaskUnit &Unit) {
  llvm::DenseSet<SourceLocation> Done;
  const auto All = deviceDefinitions(Unit);
  for (const FunctionDecl *F : All.keys())
    if (!F->isDependentContext() && becomesRegion(*F, Unit.Reader) &&
        Done.insert(F->getBody()->getBeginLoc()).second)
      enclose(*F->getBody(), "", Unit.Editor);
}

void writeDefinitions(TaskUnit &Unit) {
  for (const auto &[F, Source] : deviceDefinitions(Unit)) {
    if (F->isTemplateInstantiation())
      continue;
    const clang::Stmt *Body = F->getBody();
    if (!Unit.Opts.offloads()) {
      const bool IsHostCode =
          F->isDependentContext()
              ? usesCuda(Body)
              : kindOfBody(Body, Unit.Reader) == BodyKind::HostCode;
      if (IsHostCode && !namesDevice(Source->Syntax, "smp"))
        drop(*F, *Source, Unit);
    } else if (!F->isDependentContext() && F->isExternallyVisible() &&
               kindOnDevice(Body, Unit.Reader) == TaskVersion::ByRegions) {
      const std::string Marker = declareMarker(*F, Unit);
      Unit.Prelude += "const char " + Marker + " = 1;\n";
    }
  }
}

std::string isDefinedByRegions(const FunctionDecl &F, TaskUnit &Unit) {
  return F.isDependentContext() ? "0"
                                : "(&" + declareMarker(F, Unit) + " != 0)";
}

} // namespace acccc
