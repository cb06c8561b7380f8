#include "Frontend/Data/DataCalls.h"

#include "Frontend/Data/Sections.h"
#include "Frontend/Instantiation.h"
#include "Frontend/LastToken.h"

#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace acccc {
namespace {

/// Null for the body of a task for a device, which needs none.
const AttachedDirective *directiveOf(const RegionSite &Site,
                                     const DirectiveIndex &Index) {
  const AttachedDirective *Own = Index.find(Site.Root);
  return Own && Own->IsRegion ? Own : nullptr;
}

/// The region's own directive, and then those around it from the inside out.
std::vector<const AttachedDirective *>
directivesOver(const RegionSite &Site, const DirectiveIndex &Index) {
  std::vector<const AttachedDirective *> All;
  if (const AttachedDirective *Own = directiveOf(Site, Index))
    All.push_back(Own);
  llvm::append_range(All, llvm::reverse(Site.Enclosing));
  return All;
}

bool anyNames(ArrayRef<ClauseItem> Items, const Mention &Use) {
  return llvm::any_of(
      Items, [&](const ClauseItem &Item) { return Use.isNamedBy(Item.Base); });
}

/// The declaration that keeps the extent of Array, whatever happens to the
/// variables that gave it.
std::string extentDeclaration(const ParmVarDecl &Array) {
  const ASTContext &Context = Array.getASTContext();
  std::string Size;
  llvm::raw_string_ostream Text(Size);
  Context.getAsVariableArrayType(Array.getOriginalType())
      ->getSizeExpr()
      ->printPretty(Text, nullptr, Context.getPrintingPolicy());
  return llvm::formatv("long {0} = (long)({1});", extentVariable(Array), Size);
}

} // namespace

void DataCalls::addRegion(SurveyedFunction &Function,
                          const SurveyedRegion &Region,
                          const LoweredRegion &Lowered, const Splicer &Calls) {
  const RegionSite &Site = Region.Site;
  if (Site.IsAutomatic) {
    if (!Site.Enclosing.empty() && !Lowered.Fragments.empty())
      Function.Feedback.push_back(
          {.Kind = RemarkKind::AutomaticOnHost,
           .Where = spanOf(Context, Site.Root->getBeginLoc()),
           .Arguments = {
               "it has no directive, and the device holds data meanwhile"}});
    return;
  }
  RegionPlan Plan{
      .Function = &Function, .Region = &Region, .Replaced = ReplacedRuns()};
  for (const LoweredFragment &Fragment : Lowered.Fragments)
    if (Calls.hasCall(Function, Fragment))
      Plan.Replaced[Fragment.First] = Fragment.Last;
  Plan.IsWhole = Plan.Replaced.contains(syntax::unmarked(Site.Root, Index));
  Regions.push_back(std::move(Plan));
}

bool DataCalls::mayBeAbsent(ArrayRef<SurveyedFunction> Functions) const {
  const auto Leaves = [](const AttachedDirective &A, ClauseItem::Extent Size) {
    return llvm::any_of(A.Data, [&](const ClauseItem &Item) {
      return allocates(Item, A) && Item.Size == Size;
    });
  };
  for (const SurveyedFunction &Function : Functions)
    for (const AttachedDirective *A : Function.DataDirectives)
      if (Leaves(*A, ClauseItem::Unknown))
        return true;
  return !Index.WhyNothingIsHeld.empty() ||
         llvm::any_of(Regions, [&](const RegionPlan &Plan) {
           const AttachedDirective *Own = directiveOf(Plan.Region->Site, Index);
           if (!Own)
             return false;
           const AttachedDirective &A = *Own;
           return Plan.IsWhole ? A.Moves && Leaves(A, ClauseItem::Unknown)
                               : Leaves(A, ClauseItem::Unknown) ||
                                     Leaves(A, ClauseItem::Known);
         });
}

void DataCalls::addDirective(SurveyedFunction &Function,
                             const AttachedDirective &A,
                             DirectiveSetting Setting) {
  Setting.Function = Function.Declaration;
  DirectiveCode Code = writeDirective(A, Setting, Context, Function.Feedback);
  Extents.insert_range(Code.Extents);
  Insertion &Text = Insertions[A.Source->Introducer];
  Text.Statements.emplace_back(&Function, std::move(Code.Statement));
  Text.Before = Code.Declarations;
  Text.IsNeeded = A.IsRegion && (A.Source->Syntax.find(ClauseKind::If) || A.Source->Syntax.find(ClauseKind::Self));
  if (A.Body) {
    Text.Before.insert(0, "{ ");
    Text.Last = lastTokenOf(A.Body);
  } else if (!Function.Declaration) {
    // In C++ the array may have a constructor of its own, which must run first.
    const bool IsCXX = Context.getLangOpts().CPlusPlus;
    Text.Before =
        llvm::formatv(IsCXX ? "static const int acccc_declare_{0} = ([] {{ "
                            : "__attribute__((__constructor__)) static void "
                              "acccc_declare_{0}(void) {{ ",
                      A.Where.getRawEncoding());
    Text.After = IsCXX ? " }(), 0);" : " }";
  }
}

/// Reports what `default(none)` forbids, and gives what `default(present)`
/// covers: the arrays of the region that no clause names.
std::vector<Mention> DataCalls::applyDefault(const RegionSite &Site) {
  std::vector<const AttachedDirective *> Covering = directivesOver(Site, Index);
  const Clause *Default = nullptr;
  for (const AttachedDirective *A : Covering)
    if (!Default)
      Default = A->Source->Syntax.find(ClauseKind::Default);
  if (!Default)
    return {};
  syntax::forEachDescendant(Site.Root, Index, [&](const clang::Stmt *S) {
    if (const AttachedDirective *Inner = Index.find(S))
      Covering.push_back(Inner);
  });
  std::vector<Mention> Unnamed;
  std::set<std::string> Seen;
  for (Mention &Use :
       mentionsIn(Site.Root, Site.Root, nullptr, Index, Context)) {
    if (!Use.IsPlainArray || !Seen.insert(Use.Name).second ||
        llvm::any_of(Covering, [&](const AttachedDirective *A) {
          return anyNames(A->Data, Use) || anyNames(A->Private, Use) ||
                 anyNames(A->Reductions, Use);
        }))
      continue;
    if (Default->Words.front() == "present")
      Unnamed.push_back(std::move(Use));
    else
      Diags.error(Use.Where, "'" + Use.Name +
                                 "' needs a data clause under 'default(none)'");
  }
  return Unnamed;
}

void DataCalls::refuseHeld(const Mention &Use, const RegionSite &Site) {
  for (const AttachedDirective *A : directivesOver(Site, Index))
    for (const ClauseItem &Item : A->Data) {
      const bool IsFollowed = Item.action() == ClauseKind::DevicePointer ||
                              (!A->IsRegion && Index.WhyNothingIsHeld.empty());
      if (!IsFollowed || !Item.isHeld() || !Use.isNamedBy(Item.Base))
        continue;
      Diags.error(Use.Where,
                  "this code of the region at line " +
                      Twine(spanOf(Context, Site.Root->getBeginLoc()).Line) +
                      " has to run on the host, but the '" +
                      Item.From->Spec->Name + "' at line " +
                      Twine(spanOf(Context, A->Where).Line) + " holds '" +
                      Use.Name +
                      "' on the device; move it out of the region, behind an "
                      "'update host'");
      return;
    }
}

void DataCalls::addChecks(const SurveyedFunction &Function,
                          const HostStatement &Code, bool IsConditional) {
  std::string Checks;
  std::set<std::string> Seen;
  for (const Mention &Use : Code.Mentions)
    for (const std::string &Address : Use.Addresses)
      if (Seen.insert(Address).second)
        Checks += hostCheck(Address, Use.Name, spanOf(Context, Use.Where));
  std::string Test = "acccc_holds_memory()";
  if (IsConditional)
    Test = RegionCondition.str() + " && " + Test;
  if (Context.getLangOpts().CPlusPlus)
    Test = "!__builtin_is_constant_evaluated() && " + Test;

  // This form needs no closing, so it cannot cross the text of a fragment.
  Insertion &Text = Insertions[Code.Statement->getBeginLoc()];
  if (!Code.IsInBlock || !isa<DeclStmt>(Code.Statement)) {
    Text.Before = "if (__extension__({ ";
    Text.After = " 0; })) {} else";
  }
  Text.Statements.emplace_back(&Function,
                               "if (" + Test + ") { " + Checks + "}");
}

void DataCalls::addRegionCalls(const RegionPlan &Plan,
                               DirectiveSetting Setting) {
  const RegionSite &Site = Plan.Region->Site;
  Setting.HasHostCode = !Plan.IsWhole;
  std::vector<Mention> Unnamed = applyDefault(Site);
  if (Plan.IsWhole && !Setting.MayBeAbsent)
    Setting.PresentByDefault = std::move(Unnamed);
  else
    for (const Mention &Array : Unnamed)
      Plan.Function->Feedback.push_back(
          {.Kind = RemarkKind::LeftToInference,
           .Where = spanOf(Context, Site.Root->getBeginLoc()),
           .Arguments = {"default present(" + Array.Name + ")",
                         "not every clause of the file is followed"}});
  if (const AttachedDirective *Own = directiveOf(Site, Index))
    addDirective(*Plan.Function, *Own, std::move(Setting));
  if (Plan.IsWhole)
    return;
  for (const HostStatement &Code :
       findHostCode(Site.Root, Plan.Replaced, Site.Function, Index, Context)) {
    for (const Mention &Use : Code.Mentions)
      if (!Use.IsUnopened)
        refuseHeld(Use, Site);
    addChecks(*Plan.Function, Code, !Plan.Region->Condition.empty());
  }
}

/// One statement for all instantiations that share the text.
std::string DataCalls::chooseStatement(SourceLocation Token,
                                       const Insertion &Text,
                                       ArrayRef<SurveyedFunction> Functions) {
  const auto &[First, Common] = Text.Statements.front();
  const auto SharesText = [&](const SurveyedFunction &Other) {
    return Other.IsTemplated &&
           Other.Declaration->getBody()->getBeginLoc() ==
               First->Declaration->getBody()->getBeginLoc();
  };
  if (!First->IsTemplated ||
      llvm::count(llvm::make_second_range(Text.Statements), Common) ==
          llvm::count_if(Functions, SharesText))
    return Common;
  std::map<std::uint64_t, std::string> ByHash;
  for (const auto &[Function, Statement] : Text.Statements)
    if (ByHash.try_emplace(hashOf(Function->Declaration), Statement)
            .first->second != Statement)
      Diags.error(Token, "two instantiations with the same name need different "
                         "data here; give their arguments different names");
  std::string Choice;
  for (const auto &[Hash, Statement] : ByHash)
    if (!Statement.empty())
      Choice += selectorOf(Hash) + " { " + Statement + " } ";
  return Choice;
}

std::string DataCalls::apply(MutableArrayRef<SurveyedFunction> Functions,
                             SourceEditor &Editor) {
  const DirectiveSetting Setting{.WhyNothingIsHeld = Index.WhyNothingIsHeld,
                                 .MayBeAbsent = mayBeAbsent(Functions)};
  for (SurveyedFunction &Function : Functions) {
    for (const AttachedDirective *A : Function.DataDirectives)
      addDirective(Function, *A, Setting);
    for (const clang::Stmt *Construct : Function.HostConstructs)
      for (const HostStatement &Code : findHostCode(
               Construct, ReplacedRuns(), Function.Declaration, Index, Context))
        addChecks(Function, Code, false);
  }
  for (const RegionPlan &Plan : Regions)
    addRegionCalls(Plan, Setting);

  std::set<SourceLocation> Kept;
  for (const ParmVarDecl *Array : Extents)
    if (Kept.insert(Array->getLocation()).second)
      Editor.insertAfter(
          cast<FunctionDecl>(Array->getDeclContext())->getBody()->getBeginLoc(),
          extentDeclaration(*Array));
  for (const auto &[Token, Text] : Insertions) {
    const std::string Statement = chooseStatement(Token, Text, Functions);
    if (Statement.empty() && !Text.IsNeeded)
      continue;
    const std::string Opening = Text.Before + Statement + Text.After;
    if (Text.Last.isValid())
      Editor.surround(Token, Editor.throughSemicolon(Text.Last), Opening, "}");
    else
      Editor.insertBefore(Token, Opening);
  }
  return Insertions.empty() && Regions.empty()
             ? ""
             : "#include <acccc/sections.h>\n";
}

} // namespace acccc
