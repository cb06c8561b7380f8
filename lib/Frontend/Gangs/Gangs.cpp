#include "Frontend/Gangs/Gangs.h"

#include "Frontend/Gangs/Copies.h"
#include "Frontend/Gangs/Restrictions.h"
#include "Frontend/Gangs/Scalars.h"
#include "Frontend/Gangs/Sharing.h"
#include "Frontend/LastToken.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace acccc {
namespace {

using gangs::Construct;

struct Instance {
  Construct C;
  Remarks &Feedback;
  std::vector<const clang::VarDecl *> Implicit;
};

/// Instantiations share their text, so a name that is no scalar in one of them
/// stays shared in all.
void keepCommonScalars(std::vector<Instance> &All) {
  std::map<llvm::StringRef, size_t> Counts;
  for (const Instance &Each : All)
    for (const clang::VarDecl *V : Each.Implicit)
      ++Counts[V->getName()];
  for (Instance &Each : All)
    std::erase_if(Each.Implicit, [&](const clang::VarDecl *V) {
      return Counts[V->getName()] < All.size();
    });
}

std::string gangLoop(const std::string &Count) {
  if (Count.empty())
    return "";
  return llvm::formatv("for (long {0} = 0, {0}s = {1}; {0} < {0}s; ++{0}) ",
                       GangCounter, Count);
}

} // namespace

Gangs::Gangs(clang::ASTContext &Context, DirectiveIndex &Index,
             const Options &Opts, Diagnoser &Diags,
             llvm::MutableArrayRef<SurveyedFunction> Functions) {
  lowering::SourceFacts Facts(Context, Index);
  llvm::MapVector<const Pragma *, std::vector<Instance>> ByText;
  for (SurveyedFunction &Function : Functions)
    for (const SurveyedRegion &Region : Function.Regions)
      if (const AttachedDirective *A = Index.find(Region.Site.Root);
          A && A->IsRegion && A->Source->Syntax.is(part::Parallel) &&
          A->Spelling == Dialect::OpenACC)
        ByText[A->Source].push_back(
            {.C = {Region.Site, Index, Facts}, .Feedback = Function.Feedback});

  for (auto &[Source, Instances] : ByText) {
    for (Instance &Each : Instances) {
      gangs::checkRestrictions(Each.C, Diags);
      Each.Implicit = gangs::implicitCopies(Each.C, Diags);
    }
    keepCommonScalars(Instances);
    gangs::Copies All;
    std::string Count;
    for (const Instance &Each : Instances) {
      gangs::settleGangState(Each.C, Each.Implicit, Each.Feedback);
      gangs::Copies Own =
          gangs::makeCopies(Each.C, Each.Implicit, Opts.offloads(), Diags);
      for (const auto &[Name, Text] : Own.Declarations)
        if (All.Declarations.try_emplace(Name, Text).first->second != Text)
          Diags.error(Source->where(),
                      "two instantiations need different private copies of '" +
                          Name + "'; pass it as the same kind of type");
      All.Merges.merge(Own.Merges);
      All.AreInMemory |= Own.AreInMemory;
      if (Instances.size() == 1)
        Count = gangs::repeatForGangs(Each.C, Opts.offloads());
      for (const clang::Stmt *Marker : Each.C.Markers)
        if (const AttachedDirective *A = Index.find(Marker); A->IsForFirstGang)
          LoopsOfFirstGang.insert(A->Source->Introducer);
    }
    if (All.Declarations.empty() && Count.empty())
      continue;
    const bool Waits = All.AreInMemory && Opts.offloads() &&
                       Source->Syntax.find(ClauseKind::Async);
    Wrappings[Source->Introducer] = {
        .Last = lastTokenOf(Instances.front().C.Own.Body),
        .Before = gangLoop(Count) + "{ " +
                  llvm::join(llvm::make_second_range(All.Declarations), ""),
        .After = (Waits ? "acccc_wait(acccc_sync, acccc_sync, "
                          "__builtin_FILE(), __builtin_LINE()); "
                        : "") +
                 llvm::join(All.Merges, "") + "}"};
    NeedsHeader |= All.AreInMemory;
  }
}

std::string Gangs::apply(SourceEditor &Editor) const {
  for (const auto &[First, Text] : Wrappings)
    Editor.surround(First, Editor.throughSemicolon(Text.Last), Text.Before,
                    Text.After);
  for (const clang::SourceLocation Loop : LoopsOfFirstGang)
    Editor.insertBefore(Loop, "if (" + GangCounter.str() + ") {} else");
  return NeedsHeader ? "#include <acccc/copies.h>\n" : "";
}

} // namespace acccc
