#include "Frontend/Data/Actions.h"

#include "Frontend/Lower/Syntax.h"
#include "Frontend/Pragma/Reader.h"

#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace acccc {
namespace {

using llvm::formatv;
using enum ClauseKind;

struct ActionSpelling {
  ClauseKind Kind;
  StringRef InRuntime;
  StringRef InLegacy;
  StringRef InOpenACC;
};

const ActionSpelling &spellingOf(ClauseKind Kind) {
  static constexpr auto Table = std::to_array<ActionSpelling>({
      {Copy, "acccc_copy", "copy", "copy"},
      {CopyIn, "acccc_copyin", "copyin", "copyin"},
      {CopyOut, "acccc_copyout", "copyout", "copyout"},
      {Create, "acccc_create", "local", "create"},
      {Present, "acccc_present", "present", "present"},
      {DevicePointer, "", "deviceptr", "deviceptr"},
      {NoCreate, "acccc_no_create", "no_create", "no_create"},
      {Delete, "acccc_delete", "delete", "delete"},
      {UpdateDevice, "acccc_update_device", "update device", "update device"},
      {UpdateHost, "acccc_update_host", "update host", "update self"},
      {Attach, "", "attach", "attach"},
      {Detach, "", "detach", "detach"},
  });
  return *llvm::find_if(
      Table, [&](const ActionSpelling &Row) { return Row.Kind == Kind; });
}

bool hasModifier(const ClauseItem &Item, StringRef Word) {
  return llvm::is_contained(Item.From->Words, Word);
}

bool mayBeAbsent(const ClauseItem &Item, const AttachedDirective &A,
                 const DirectiveSetting &Setting) {
  return Setting.MayBeAbsent ||
         (Item.Size == ClauseItem::None &&
          (Setting.ScalarsMayBeAbsent || A.HasLastIndices ||
           A.Spelling == Dialect::Legacy));
}

} // namespace

const Clause *clauseForDevice(const Directive &D, ClauseKind Kind) {
  for (const Clause &C : llvm::reverse(D.Clauses))
    if (C.Spec->Kind == Kind && D.appliesToDevice(C))
      return &C;
  return nullptr;
}

bool allocates(const ClauseItem &Item, const AttachedDirective &In) {
  return Item.action() <= Create && !In.Source->Syntax.is(part::ExitData);
}

ClauseKind actionFor(const ClauseItem &Item, const AttachedDirective &A,
                     const DirectiveSetting &Setting,
                     const ASTContext &Context) {
  const ClauseKind Kind = Item.action();
  if (!allocates(Item, A))
    return Kind == Present && mayBeAbsent(Item, A, Setting) ? NoCreate : Kind;
  if (hasModifier(Item, "zero"))
    return Kind;
  // A global keeps its initial value, and a constant cannot be written back.
  const QualType Ty = Item.Base->getType();
  const bool IsScalar = Item.Size == ClauseItem::None;
  const QualType Object =
      IsScalar && Ty->isPointerType() ? Ty->getPointeeType() : Ty;
  const bool IsConstant =
      (IsScalar || Ty->isArrayType()) && Object.isConstant(Context);
  if (!Setting.Function || (IsConstant && (IsScalar || Kind != Create)))
    return CopyIn;
  // A static variable keeps its value from one call to the next.
  const VarDecl *Variable = syntax::variableOf(Item.Base);
  if (A.Source->Syntax.is(part::Declare) && Variable &&
      Variable->hasGlobalStorage() && Variable->isLocalVarDecl() &&
      !Ty->isPointerType() && !IsConstant)
    return Copy;
  // So few bytes cost nothing, and spare regions a trip to fetch them.
  if (IsScalar && Kind >= CopyOut)
    return Kind == Create ? CopyIn : Copy;
  return Kind;
}

std::string actionCode(ClauseKind Kind, const ClauseItem &Item,
                       const AttachedDirective &A,
                       const DirectiveSetting &Setting) {
  const Directive &D = A.Source->Syntax;
  const bool IsAlways = hasModifier(Item, "always");
  const std::pair<bool, const char *> Flags[] = {
      {clauseForDevice(D, Finalize) != nullptr, "finalize"},
      {updatesData(Item.action()) &&
           (clauseForDevice(D, IfPresent) || mayBeAbsent(Item, A, Setting)),
       "if_present"},
      {hasModifier(Item, "zero"), "zero"},
      {hasModifier(Item, "alwaysin") || (IsAlways && Item.action() != CopyOut),
       "always_in"},
      {hasModifier(Item, "alwaysout") || (IsAlways && Item.action() != CopyIn),
       "always_out"}};
  std::string Text = spellingOf(Kind).InRuntime.str();
  for (const auto &[IsSet, Name] : Flags)
    if (IsSet)
      Text += std::string(" | acccc_") + Name;
  return Text;
}

std::string showAction(ClauseKind Kind, const std::string &Section,
                       const AttachedDirective &A) {
  const Directive &D = A.Source->Syntax;
  const ActionSpelling &Names = spellingOf(Kind);
  const bool IsLegacy = A.HasLastIndices || A.Spelling == Dialect::Legacy;
  std::string Text =
      formatv("{0}({1})", IsLegacy ? Names.InLegacy : Names.InOpenACC, Section);
  if (D.is(part::EnterData | part::ExitData))
    return D.Spec->Name.str() + " " + Text;
  return Text + (IsLegacy || Kind > Create ? "" : " [if not already present]");
}

} // namespace acccc
