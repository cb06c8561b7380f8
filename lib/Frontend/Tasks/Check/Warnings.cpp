#include "Frontend/Tasks/Check/Warnings.h"

#include "Analysis/Tasks/Coverage.h"
#include "Analysis/Tasks/Items.h"
#include "Frontend/Pragma/FixIts.h"
#include "Frontend/Tasks/Check/Writers.h"

#include "llvm/ADT/StringExtras.h"

namespace acccc {
namespace {

using llvm::dyn_cast;

/// Whether the body takes a lock, which then protects what it shares.
bool takesLock(const clang::Stmt *Body, const DirectiveIndex &Directives) {
  constexpr llvm::StringRef Names[] = {"lock",
                                       "lock_guard",
                                       "unique_lock",
                                       "scoped_lock",
                                       "shared_lock",
                                       "mtx_lock",
                                       "omp_set_lock",
                                       "omp_set_nest_lock",
                                       "pthread_mutex_lock",
                                       "pthread_spin_lock",
                                       "pthread_rwlock_rdlock",
                                       "pthread_rwlock_wrlock"};
  bool Found = false;
  syntax::forEachDescendant(Body, Directives, [&](const clang::Stmt *S) {
    const clang::NamedDecl *Called = nullptr;
    if (const auto *Call = dyn_cast<clang::CallExpr>(S))
      Called = Call->getDirectCallee();
    else if (const auto *Made = dyn_cast<clang::CXXConstructExpr>(S))
      Called = Made->getConstructor()->getParent();
    Found |= Called && Called->getIdentifier() &&
             llvm::is_contained(Names, Called->getName());
  });
  return Found;
}

/// The breaches of one array that one change to the clauses mends.
struct Complaint {
  const Access *First;
  std::optional<size_t> Culprit;
  std::vector<Contact> Missed;
};

class ClauseCheck {
public:
  ClauseCheck(const TaskSource &Source, TaskBodies &Bodies, Writers &Written)
      : Source(Source), Site(*Source.Site), Bodies(Bodies), Written(Written),
        Task(Bodies.lower(Source)),
        Known(withoutWeakness(Task), TaskFacts::Checking,
              Task.Names.Model.Variables) {}

  void run() {
    const auto AreKin = [&](const std::string &Claimed, Var Root) {
      return areKin(Claimed, Root);
    };
    for (const Breach &Each : findBreaches(Known, AreKin))
      if (matters(Each))
        add(Each);
    for (const Complaint &Each : Complaints)
      if (Each.Culprit)
        warnOfDirection(*Each.First, Site.Accesses[*Each.Culprit]);
      else
        warnOfMiss(Each);
  }

private:
  /// A task that has waited for its children may use what they had.
  static const TaskModel &withoutWeakness(LoweredTask &Lowered) {
    for (Claim &Each : Lowered.Model.Claims)
      Each.IsWeak &= !Lowered.HasWait;
    return Lowered.Model;
  }

  const clang::ValueDecl *declarationOf(Var V) const {
    const auto Found = V ? Task.Declarations.find(V) : Task.Declarations.end();
    return Found == Task.Declarations.end() ? nullptr : Found->second;
  }

  bool areKin(const std::string &Claimed, Var Root) {
    for (const auto &[C, Item] : llvm::zip(Task.Model.Claims, Site.Accesses))
      if (C.Root == Claimed)
        return !Item.Root || Written.areKin(Source.inDefinition(Item.Root),
                                            declarationOf(Root), Source);
    return false;
  }

  bool matters(const Breach &B) {
    const Access &A = *B.By->Of;
    const Var Base = Known.N.variableOf(A.Base);
    if (Base && Base->IsReadable &&
        Task.CopiedByChildren.contains(declarationOf(Base)))
      return false;
    // What a copied container holds is copied with it.
    const Var Root = Known.rootOf(A.Base);
    if (const clang::ValueDecl *D = declarationOf(Root);
        D && (Source.owns(D) || Task.CopiedByChildren.contains(D)) &&
        !D->getType().getNonReferenceType().isTriviallyCopyableType(
            Bodies.Unit.Context))
      return false;
    if (llvm::any_of(Site.Captures, [&](const TaskCapture &C) {
          return llvm::isa<clang::FieldDecl>(C.Variable) &&
                 C.Is != TaskCapture::Shared &&
                 C.Variable->getNameAsString() == A.Source->Name;
        }))
      return false;
    if (B.Culprit)
      return true;
    // Data in a copy clause is ordered by some other item, on purpose.
    if (llvm::any_of(Site.Copies, [&](const TaskAccess &Copy) {
          return Copy.Root &&
                 Source.inDefinition(Copy.Root) == declarationOf(Root);
        }))
      return false;
    return !takesLock(Source.Body, Bodies.Unit.Index) &&
           (A.IsWrite || B.IsBeside ||
            Written.mayWrite(datumOf(A, Known, Task), Source));
  }

  /// Runs of unknown length are taken to be long enough to meet.
  bool join(Box &Into, const Box &Other) const {
    constexpr Wide Long = 1024;
    Facts Given;
    if (!Into.Width.asConstant())
      Given.push_back(Into.Width - Long);
    return absorb(Into, Other, Known.N.Symbols, Given);
  }

  void add(const Breach &B) {
    const Access &A = *B.By->Of;
    auto Same = llvm::find_if(Complaints, [&](const Complaint &Old) {
      return Old.Culprit == B.Culprit &&
             (B.Culprit || (Old.First->Base == A.Base &&
                            Old.First->Source->Name == A.Source->Name));
    });
    if (Same == Complaints.end())
      Same = Complaints.insert(Same, {.First = &A, .Culprit = B.Culprit});
    if (A.IsWrite && !Same->First->IsWrite)
      Same->First = &A;
    for (Contact &Old : Same->Missed)
      if (Old.Bytes && B.By->Bytes && join(*Old.Bytes, *B.By->Bytes))
        return;
    Same->Missed.push_back(*B.By);
  }

  /// The clause that lets the task do with A's array all that it does.
  const char *directionFor(const Access &A) const {
    if (!A.IsWrite)
      return "in";
    const bool MayRead =
        !Known.Gaps.empty() ||
        llvm::any_of(Known.Touches, [&](const Contact &T) {
          return T.Of->Base == A.Base && T.Of->Source->Name == A.Source->Name &&
                 (!T.Of->IsWrite || !T.Bytes || !T.Bytes->IsFull ||
                  Task.Model.OfChildClauses.contains(T.Of->Source));
        });
    return MayRead ? "inout" : "out";
  }

  clang::FixItHint appending(const std::string &Text) const {
    return hasUnknown(Text)
               ? clang::FixItHint()
               : appendClause(*Site.Source, Text, Bodies.Unit.Context);
  }

  std::string itemFor(const Contact &T) {
    // A container has no sections, and stands for what it holds.
    const clang::ValueDecl *D = declarationOf(Known.rootOf(T.Of->Base));
    if (D && Known.holderOf(T.Of->Base) &&
        D->getType().getNonReferenceType()->isRecordType() &&
        D->getNameAsString() == T.Of->Source->Name)
      return T.Of->Source->Name;
    return itemOf(T, Known);
  }

  void warnOfMiss(const Complaint &C) {
    const Access &A = *C.First;
    std::vector<std::string> Items;
    for (const Contact &T : C.Missed)
      if (std::string Item = itemFor(T); !llvm::is_contained(Items, Item))
        Items.push_back(std::move(Item));
    const std::string Fix =
        std::string(directionFor(A)) + "(" + llvm::join(Items, ", ") + ")";
    Bodies.Unit.Diags.warnOfClause(
        {.Kind = RemarkKind::AccessMissed,
         .Where = Bodies.placeOf(Site),
         .Arguments = {A.IsWrite ? "writes" : "reads", A.Source->Name,
                       A.Source->Text, std::to_string(A.Source->Where.Line),
                       Fix}},
        appending(Fix));
  }

  void warnOfDirection(const Access &A, const TaskAccess &Item) {
    const bool IsTooWeak = Item.isWeak() && !Task.HasWait &&
                           !Task.Model.OfChildren.contains(A.Source);
    const bool IsEarlyRead = !A.IsWrite && Item.kind() == ClauseKind::Out;
    std::string Word = IsEarlyRead ? "inout" : directionFor(A);
    if (IsTooWeak && Item.kind() != ClauseKind::In)
      Word = "inout";
    else if (Item.isWeak() && !IsTooWeak)
      Word.insert(0, "weak");
    const Clause &From = *Item.From;
    const clang::SourceLocation Keyword =
        Site.Source->Places[From.Tokens.Begin];
    const std::string Tail = "(" + Item.Text + ")";
    // Other items of the clause may be right, and two kinds on one item merge.
    const bool IsAlone =
        From.TaskItems.size() == 1 && Keyword.isFileID() &&
        Site.syntax().Tokens[From.Tokens.Begin].Text == From.Spec->Name;
    const std::string Deed = (A.IsWrite ? "writes '" : "reads '") +
                             A.Source->Name + "'" +
                             (IsTooWeak     ? " itself"
                              : IsEarlyRead ? " before writing it"
                                            : "");
    Bodies.Unit.Diags.warnOfClause(
        {.Kind = RemarkKind::WrongDirection,
         .Where = Bodies.placeOf(Site),
         .Arguments = {Deed, A.Source->Text,
                       std::to_string(A.Source->Where.Line),
                       From.Spec->Name.str() + Tail, Word + Tail}},
        IsAlone ? clang::FixItHint::CreateReplacement(Keyword, Word)
                : appending(Word + Tail));
  }

  const TaskSource &Source;
  const TaskSite &Site;
  TaskBodies &Bodies;
  Writers &Written;
  LoweredTask Task;
  TaskFacts Known;
  std::vector<Complaint> Complaints;
};

bool isHostCode(const TaskSite &Site) {
  return llvm::any_of(
      llvm::concat<const TaskVersion>(Site.Versions, Site.Dropped),
      [](const TaskVersion &Version) {
        return Version.Is == TaskVersion::ByHostCode && !Version.Implementation;
      });
}

} // namespace

void warnOfClauses(TaskBodies &Bodies) {
  Writers Written(Bodies);
  // A task with no dependences at all relies on `taskwait`, and so does a
  // `for`. What host code touches on the host is not what its clauses name.
  for (const TaskSite &Site : llvm::make_pointee_range(Bodies.Sites))
    if (Site.syntax().is(part::Task | part::TaskLoop) && !isAuto(Site) &&
        !isHostCode(Site) &&
        llvm::any_of(Site.Accesses,
                     [](const TaskAccess &Item) {
                       return Item.kind() != ClauseKind::Reduction;
                     }) &&
        Bodies.Unit.Diags.warnsOfClauses(Site.Source->where()))
      if (const std::optional<TaskSource> Source = Bodies.sourceOf(Site))
        ClauseCheck(*Source, Bodies, Written).run();
}

} // namespace acccc
