#include "Frontend/Routines/Store.h"

#include "Emit/CExpression.h"
#include "Frontend/Compile/Tools.h"
#include "Frontend/Data/Directives.h"
#include "Frontend/Literals.h"
#include "Frontend/Pragma/Bodies.h"
#include "Frontend/Routines/Directives.h"
#include "Model/Linking/Join.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace acccc {
namespace {

using llvm::formatv;

std::string digestOf(const Twine &Text) {
  return llvm::utohexstr(llvm::xxh3_64bits(Text.str()));
}

std::string spellingOf(Type Ty) {
  return ExpressionPrinter({}, Flavour::Entry).spelling(Ty);
}

/// The label keeps C++ from mangling the name.
std::string getterHead(const std::string &Name) {
  return formatv("void *{0}(void) __asm__(\"{0}\");", Name);
}

/// Whether other files call this very definition, and do not have their own.
bool isExported(const FunctionDecl &F) {
  const GVALinkage Linkage = F.getASTContext().GetGVALinkageForFunction(&F);
  return (Linkage == GVA_StrongExternal || Linkage == GVA_StrongODR) &&
         !F.isWeak() && !F.isMultiVersion() &&
         !isa<CXXConstructorDecl, CXXDestructorDecl>(F);
}

/// What runs if the entry is missing or declines must see the device's data.
std::string callOnDevice(const std::string &Symbol, const std::string &Call,
                         const LoweredFragment &Fragment) {
  const SourceSpan &Where = Fragment.Model.Directive;
  std::string Checks;
  for (const auto &[V, How] : Fragment.Bindings)
    if (V->Ty.isAddress() && !V->IsObject)
      Checks += exchangeCall(How.Text, V->Name, Where);
  Checks += exchangeCall("acccc_any_memory", "its data", Where);
  return formatv("(({0} ? {1} : acccc_unlinked({2})) || "
                 "__extension__({{ {3}0; }))",
                 Symbol, Call, placeText(Where), Checks);
}

Remark remarkOn(const RoutineDirective &Routine, const FunctionDecl &F,
                const Options &Opts) {
  std::string Text = "acc routine " + nameOfLevel(Routine.Uses);
  if (!Routine.BoundSymbol.empty())
    Text += Opts.offloads() ? "; a device calls another function in its place"
                            : "; bind has no effect on this target";
  return {.Kind = RemarkKind::ClauseFollowed,
          .Where = spanOf(F.getASTContext(), F.getLocation()),
          .Arguments = {std::move(Text)}};
}

/// Gives the outer variables the names that they have in the entry.
void bindOuter(const JoinedRegion &Joined, LoweredFragment &To,
               std::string &Declarations) {
  for (const auto &[V, Getter] : Joined.Ends.Getters) {
    Declarations += getterHead(Getter) + "\n";
    To.Bindings[V] = {.Text = Getter + "()"};
  }
  for (const auto [Number, V] : llvm::enumerate(Joined.Ends.Parameters)) {
    const std::string Name = "p" + llvm::utostr(Number);
    To.Bindings[V] = Joined.Results.contains(V)
                         ? Binding{formatv("ACCCC_UNTYPED({0}, {1})",
                                           spellingOf(V->Ty), Name),
                                   Name}
                         : Binding{Name, "&" + Name};
  }
}

} // namespace

std::string headOfEntry(const std::string &Symbol, ArrayRef<Var> Parameters,
                        const VarSet &Results) {
  std::vector<std::string> Declarators;
  for (const auto [Number, V] : llvm::enumerate(Parameters))
    Declarators.push_back(
        formatv("{0} p{1}",
                spellingOf(Results.contains(V) ? AddressType : V->Ty), Number));
  return formatv("__attribute__((__visibility__(\"hidden\"))) int {0}({1})",
                 Symbol,
                 Declarators.empty() ? "void" : llvm::join(Declarators, ", "));
}

std::string ModelStore::packed(LoweredFragment &Fragment) const {
  const SourceManager &Sources = Context.getSourceManager();
  const FileID Main = Sources.getMainFileID();
  const std::string Unit = digestOf(
      spanOf(Context, Sources.getLocForStartOfFile(Main)).File +
      Sources.getBufferData(Main) + Twine(Sources.getNextLocalOffset()));
  for (auto &[V, Identity] : Fragment.Open->Identities)
    if (Identity.starts_with(':'))
      Identity.insert(0, Unit);
  return pack(Fragment.Model, *Fragment.Open);
}

void ModelStore::keep(StoredModel Model) {
  Text += formatv(R"(__asm__(".pushsection {0},\"\",@progbits\n")"
                  R"(".ascii \"{1}\\n\"\n.popsection");)"
                  "\n",
                  ModelSection, lineOf(std::move(Model)));
}

std::string ModelStore::addRegion(LoweredFragment &Fragment, std::string Title,
                                  Remarks &Out) {
  OpenEnds &Ends = *Fragment.Open;
  const VarSet Results = resultsOfOpen(Fragment.Model.Body);
  Plan Outline;
  Routine &Entry = Outline.Routines.emplace_back();
  for (const Var V : llvm::make_first_range(Fragment.Bindings)) {
    Ends.Parameters.push_back(V);
    Entry.Parameters.push_back({.Name = V, .IsShared = Results.contains(V)});
  }
  StoredModel Stored{.Title = std::move(Title),
                     .Flags = Opts.Flags,
                     .Packed = packed(Fragment)};
  Entry.Name = Stored.Symbol =
      Fragment.Model.Name + "_linked_" + digestOf(lineOf(Stored));
  keep(std::move(Stored));
  Text +=
      formatv("__attribute__((__weak__)) {0} __asm__(\"{1}\");\n",
              headOfEntry(Entry.Name, Ends.Parameters, Results), Entry.Name);

  llvm::SmallSetVector<StringRef, 4> Names;
  for (const OpenCall &Call : Ends.Calls) {
    // Only this may draw a bound function out of its library.
    if (Fragment.IsBound && llvm::all_of(Call.Symbol, [](char C) {
          return llvm::isAlnum(C) || C == '_';
        }))
      Text += "__asm__(\".globl " + Call.Symbol + "\");\n";
    Names.insert(Call.Name);
  }
  Out.push_back({.Kind = RemarkKind::RegionNote,
                 .Where = Fragment.Model.Where,
                 .Arguments = {"Code is generated at link time, with " +
                               llvm::join(Names, ", ") + " inlined"}});
  const std::string Call = callOf(Outline, Fragment);
  return Opts.offloads() ? callOnDevice(Entry.Name, Call, Fragment)
                         : "(" + Entry.Name + " && " + Call + ")";
}

void ModelStore::addRoutine(const FunctionDecl &F, RegionLowering &Lowering,
                            SourceEditor &Editor, Remarks &Out) {
  LoweredFragment Lowered = Lowering.lowerRoutine(F);
  Controls.warnOfStored(
      Lowered.Model.Body,
      "a region of another file inlines this routine without it", Out);
  OpenEnds &Ends = *Lowered.Open;
  const std::string Symbol = symbolOf(F);
  // All instantiations share the place where the getters would go.
  if (F.isTemplateInstantiation() && !Lowered.Bindings.empty()) {
    Ends.Obstacle = "a use of " + Lowered.Bindings.begin()->first->Name +
                    " in an instantiation of a template";
    Lowered.Bindings.clear();
  }
  // The variables may be static, so only this file can name them.
  for (const auto &[V, How] : Lowered.Bindings) {
    const std::string &Getter = Ends.Getters[V] =
        formatv("acccc_outer_{0}_{1}", digestOf(Symbol), V->Id);
    Ends.Identities.try_emplace(V, Getter);
    Editor.insertAfter(
        F.getEndLoc(),
        formatv("{0} __attribute__((__weak__, __used__)) void *{1}(void) {{ "
                "return (void *){2}; }",
                getterHead(Getter), Getter, How.Text));
  }
  keep({.Symbol = Symbol, .IsRoutine = true, .Packed = packed(Lowered)});
}

void ModelStore::addRoutines(const DirectiveIndex &Index,
                             const PragmaReader &Reader,
                             RegionLowering &Lowering, SourceEditor &Editor,
                             std::vector<SurveyedFunction> &Functions) {
  if (Index.Routines.empty())
    return;
  llvm::DenseSet<const Decl *> Bound;
  for (const auto &[F, Routine] : Index.Routines)
    Bound.insert(Routine.Bound);
  ASTContext &Unit = Index.Routines.begin()->first->getASTContext();
  for (const Decl *Owner : contentsOf(Unit, Reader).Bodies) {
    const auto *F = dyn_cast<FunctionDecl>(Owner);
    if (!F || F->isDependentContext() ||
        Context.getSourceManager().isInSystemHeader(F->getLocation()))
      continue;
    const RoutineDirective *Routine = routineOf(F, Index);
    Remarks Said;
    if ((Routine || Bound.contains(F->getCanonicalDecl())) && isExported(*F) &&
        Opts.runsTasks())
      addRoutine(*F, Lowering, Editor, Said);
    if (Routine)
      Said.push_back(remarkOn(*Routine, *F, Opts));
    if (Said.empty())
      continue;
    auto Found =
        std::ranges::find(Functions, F, &SurveyedFunction::Declaration);
    if (Found == Functions.end())
      Found = Functions.insert(Found, {.Declaration = F});
    llvm::append_range(Found->Feedback, Said);
  }
}

llvm::Expected<std::string>
generateEntries(const Options &Opts,
                llvm::function_ref<std::string(LinkedRegion &)> Compile) {
  llvm::Expected<std::string> Contents = readFile(Opts.LinkedModels);
  if (!Contents)
    return Contents;
  const std::vector<StoredModel> All = readSection(*Contents);
  std::string Entries;
  for (const StoredModel &Region : All) {
    if (Region.IsRoutine)
      continue;
    JoinedRegion Joined = join(Region, All);
    LinkedRegion Linked{.Fragment = {.Model = std::move(Joined.Model),
                                     .IsBound = Joined.Ends.IsBound},
                        .Title = Region.Title};
    bindOuter(Joined, Linked.Fragment, Entries);
    if (!Joined.Obstacle.empty())
      Linked.Feedback.push_back(
          {.Kind = Opts.offloads() ? RemarkKind::RegionOnHost
                                   : RemarkKind::RegionNote,
           .Where = Joined.Culprit,
           .Arguments = {Opts.offloads()
                             ? Joined.Obstacle
                             : "Loops run as written: " + Joined.Obstacle}});
    Entries += formatv(
        "{0} {{ return {1}; }\n",
        headOfEntry(Region.Symbol, Joined.Ends.Parameters, Joined.Results),
        Compile(Linked));
  }
  return Entries;
}

} // namespace acccc
