#include "Frontend/Data/DataCalls.h"

#include "Frontend/Data/Defaults.h"
#include "Frontend/Data/Sections.h"
#include "Frontend/Instantiation.h"
#include "Frontend/LastToken.h"

#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace acccc {
namespace {

/// What goes around a statement outside functions, so that it runs before main.
std::pair<std::string, std::string> runAtStart(const std::string &Name,
                                               bool IsCXX) {
  if (!IsCXX)
    return {"__attribute__((__constructor__)) static void " + Name +
                "(void) { ",
            " }"};
  // The array may have a constructor of its own, which must run first. In a
  // class the variable has to be inline, and in a template it has to be used.
  return {"__extension__ static inline const int " + Name + " = ([] { ",
          " }(), 0); __attribute__((__used__)) static const int *" + Name +
              "_use() { return &" + Name + "; }"};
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
  Plan.HasOpenCalls =
      llvm::any_of(Lowered.Fragments,
                   [](const LoweredFragment &F) { return F.Open != nullptr; });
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

bool DataCalls::scalarsMayBeAbsent(ArrayRef<SurveyedFunction> Functions) const {
  const auto NamesScalar = [](const AttachedDirective *A) {
    return A && llvm::any_of(A->Data, [&](const ClauseItem &Item) {
             return allocates(Item, *A) && Item.Size == ClauseItem::None;
           });
  };
  for (const SurveyedFunction &Function : Functions)
    for (const AttachedDirective *A : Function.DataDirectives)
      if (A->Spelling == Dialect::Legacy && NamesScalar(A))
        return true;
  return llvm::any_of(Regions, [&](const RegionPlan &Plan) {
    return !Plan.IsWhole && NamesScalar(directiveOf(Plan.Region->Site, Index));
  });
}

void DataCalls::addDirective(SurveyedFunction &Function,
                             const AttachedDirective &A,
                             DirectiveSetting Setting) {
  // That of a class template itself is still to be instantiated.
  if (!Function.Declaration && A.Data.empty())
    return;
  Setting.Function = Function.Declaration;
  DirectiveCode Code =
      writeDirective(A, Setting, Index, Context, Function.Feedback);
  Extents.insert_range(Code.Extents);
  Insertion &Text = Insertions[A.Source->Introducer];
  const bool IsHostData = A.Source->Syntax.is(part::HostData);
  if (IsHostData && Text.IsNeeded && Text.Before != "{ " + Code.Declarations)
    Diags.error(A.Where, "the instantiations of this 'host_data' differ in "
                         "kind; give it a local pointer");
  for (auto &Each : Code.Replacements)
    Replacements[Each.first.getBegin()] = std::move(Each);
  Text.Statements.emplace_back(&Function, std::move(Code.Statement));
  Text.Before = Code.Declarations;
  Text.IsNeeded =
      IsHostData || (A.IsRegion && (A.Source->Syntax.find(ClauseKind::If) ||
                                    A.Source->Syntax.find(ClauseKind::Self)));
  if (A.Body) {
    Text.Before.insert(0, "{ ");
    Text.Last = lastTokenOf(A.Body);
  } else if (!Function.Declaration) {
    std::tie(Text.Before, Text.After) =
        runAtStart("acccc_declare_" + std::to_string(A.Where.getRawEncoding()),
                   Context.getLangOpts().CPlusPlus);
  }
}

void DataCalls::refuseHeld(const Mention &Use, const RegionSite &Site,
                           bool Exchanges) {
  for (const AttachedDirective *A : directivesOver(Site, Index))
    for (const ClauseItem &Item : A->Data) {
      const bool IsFollowed =
          Item.action() == ClauseKind::DevicePointer ||
          (!A->IsRegion && !Exchanges && Index.WhyNothingIsHeld.empty());
      if (!IsFollowed || !Item.isHeld() || !Use.isNamedBy(Item.Base))
        continue;
      Diags.error(Use.Where,
                  "this code of the region at line " +
                      Twine(spanOf(Context, Site.Root->getBeginLoc()).Line) +
                      " has to run on the host, but the '" +
                      Item.From->Spec->Name + "' at line " +
                      Twine(spanOf(Context, A->Where).Line) + " holds '" +
                      Use.Name +
                      "' on the device; move it out of the region, behind " +
                      (Item.action() == ClauseKind::DevicePointer
                           ? "a copy to the host"
                           : "an 'update host'"));
      return;
    }
}

void DataCalls::addChecks(const SurveyedFunction &Function,
                          const HostStatement &Code, bool IsConditional,
                          bool Exchanges) {
  std::string Checks;
  std::set<std::string> Seen;
  for (const Mention &Use : Code.Mentions)
    for (const std::string &Address : Use.Addresses)
      if (Seen.insert(Address).second)
        Checks += (Exchanges ? exchangeCall : hostCheck)(
            Address, Use.Name, spanOf(Context, Use.Where));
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
  std::vector<Mention> Unnamed = presentByDefault(Site, Index, Context);
  if (Plan.IsWhole && !Setting.MayBeAbsent)
    Setting.PresentByDefault = std::move(Unnamed);
  else
    for (const Mention &Array : Unnamed)
      Plan.Function->Feedback.push_back(
          {.Kind = RemarkKind::LeftToInference,
           .Where = spanOf(Context, Site.Root->getBeginLoc()),
           .Arguments = {"default present(" + Array.Name + ")",
                         "not every clause of the file is followed"}});
  const AttachedDirective *Own = directiveOf(Site, Index);
  // OpenACC has no code that stays on the host, so its programs do not expect
  // to be told of any.
  const bool Exchanges = Own && Site.Spelling == Dialect::OpenACC;
  if (Own) {
    addDirective(*Plan.Function, *Own, std::move(Setting));
    Insertions[Own->Source->Introducer].MayExchange |=
        Plan.HasOpenCalls || (Exchanges && !Plan.IsWhole);
  }
  if (Plan.IsWhole)
    return;
  for (const HostStatement &Code :
       findHostCode(Site.Root, Plan.Replaced, Site.Function, Index, Context)) {
    for (const Mention &Use : Code.Mentions)
      if (!Use.IsUnopened)
        refuseHeld(Use, Site, Exchanges);
    addChecks(*Plan.Function, Code, !Plan.Region->Condition.empty(), Exchanges);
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
                                 .MayBeAbsent = mayBeAbsent(Functions),
                                 .ScalarsMayBeAbsent =
                                     scalarsMayBeAbsent(Functions)};
  for (SurveyedFunction &Function : Functions) {
    for (const AttachedDirective *A : Function.DataDirectives)
      addDirective(Function, *A, Setting);
    for (const clang::Stmt *Construct : Function.HostConstructs)
      for (const HostStatement &Code : findHostCode(
               Construct, ReplacedRuns(), Function.Declaration, Index, Context))
        addChecks(Function, Code, false, false);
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
    if (Statement.empty() && !Text.IsNeeded && !Text.MayExchange)
      continue;
    std::string Opening = Text.Before + Statement + Text.After;
    if (Text.MayExchange)
      Opening += " void *acccc_exchanged "
                 "__attribute__((__cleanup__(acccc_exchange_end))) = 0;";
    if (Text.Last.isValid())
      Editor.surround(Token, Editor.throughSemicolon(Text.Last), Opening, "}");
    else
      Editor.insertBefore(Token, Opening);
  }
  for (const auto &[Tokens, Text] : llvm::make_second_range(Replacements))
    Editor.replace(Tokens, Text);
  return prelude(Functions);
}

std::string
DataCalls::prelude(MutableArrayRef<SurveyedFunction> Functions) const {
  if (Insertions.empty() && Regions.empty())
    return "";
  std::string Text =
      "#include <acccc/exchange.h>\n#include <acccc/sections.h>\n";
  if (Opts.Shared == Options::Sharing::Nothing)
    return Text;
  // The runtime knows the size of each block of the heap.
  for (SurveyedFunction &Function : Functions)
    for (Remark &R : Function.Feedback)
      if (R.Kind == RemarkKind::UnknownSection ||
          R.Kind == RemarkKind::BoundsMissing)
        R = {
            .Kind = RemarkKind::RegionNote,
            .Where = R.Where,
            .Arguments = {"The bounds of " + R.Arguments.front() +
                          " are not known: a loop that needs them moves its "
                          "whole block of the heap, or else runs on the host"}};
  return Text + "#include <acccc/managed.h>\nACCCC_SHARE_MEMORY(acccc_shares_" +
         (Opts.Shared == Options::Sharing::Heap ? "heap" : "everything") +
         ")\n";
}

} // namespace acccc
