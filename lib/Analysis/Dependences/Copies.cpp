// Finds the arrays that threads can have copies of.
#include "Analysis/Dependences/Conflicts.h"
#include "Analysis/Slice.h"
#include "Analysis/Study.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// Whether the loop would notice nothing if A were moved elsewhere.
bool canMove(const Study &S, const Array &A) {
  const auto HasAddress = [](const auto &Each) {
    return Each.Target->Ty.isAddress();
  };
  const auto HandsOnAddress = [](const Selection &Best) {
    return llvm::any_of(Best.Companions,
                        [](Var V) { return V->Ty.isAddress(); });
  };
  const auto MayReach = [&](const Access &Other) {
    return S.N.varies(Other.Base) &&
           llvm::any_of(A.Accesses, [&](const Access *Own) {
             return S.isAsserted() && typesMayAlias(*Own, Other) &&
                    S.Setting.Copied.contains(*S.N.Carriers.at(A.Base).begin());
           });
  };
  return S.N.Carriers.contains(A.Base) && !S.N.Escaped.contains(A.Base) &&
         llvm::none_of(A.Accesses,
                       [](const Access *Each) { return Each->Promoted; }) &&
         llvm::none_of(S.Out.LastValues, HasAddress) &&
         llvm::none_of(S.Out.Selections, HandsOnAddress) &&
         llvm::none_of(S.N.Accesses, MayReach);
}

Expr afterGuard(Study &S, const Polynomial &P, const std::string &Name) {
  if (const std::optional<Wide> Constant = P.asConstant())
    return index(*Constant);
  const Var V = S.Setting.Variables.add(Name, IndexType);
  S.Checks.compute(V, P);
  return read(V);
}

constexpr Wide SmallBytes = 16 << 10;

bool isSmall(Study &S, const Array &A) {
  if (const Wide Whole = S.objectBytes(A.Base);
      Whole != 0 && Whole <= SmallBytes)
    return true;
  const std::optional<Range> Extent = S.extentOf(A, /*MayInspect=*/false);
  return Extent &&
         (Extent->High - Extent->Low).asConstant().value_or(SmallBytes) <
             SmallBytes;
}

bool addCopy(Study &S, Array &A, ArrayCopy Copy) {
  constexpr Wide MostBytes = Wide(1) << 32;
  const Wide Whole = S.objectBytes(A.Base);
  std::optional<Range> Extent = Whole != 0 && Whole <= SmallBytes
                                    ? Range{0, Whole - 1}
                                    : S.extentOf(A, /*MayInspect=*/true);
  if (!Extent)
    return false;
  if (const Wide Size = Copy.Ty.Bytes;
      Copy.Combine && Extent->Low.content() % Size != 0)
    Extent->Low = S.N.Symbols.quotient(Extent->Low - (Size - 1), Size) * Size;
  const Polynomial Bytes =
      S.N.Symbols.greatest(Extent->High - Extent->Low + 1, 0, S.N.Context);
  if (!S.Checks.require(Condition{{MostBytes - Bytes}},
                        "a copy of " + A.name() + " is of a moderate size"))
    return false;
  Copy.Name = A.name();
  Copy.Carriers = S.N.Carriers.at(A.Base);
  Copy.Start = advance(S.N.Symbols[A.Base].Value,
                       afterGuard(S, Extent->Low, "first_byte"), 1);
  Copy.Bytes = afterGuard(S, Bytes, "bytes");
  S.Out.Copies.push_back(std::move(Copy));
  A.IsCopied = true;
  return true;
}

/// The operator by which S updates Element, if that is all it does.
std::optional<Op> operatorAt(const Stmt &S, const Expr &Element) {
  const bool IsTest =
      S.Kind == Stmt::If && S.Other.empty() && S.Body.size() == 1;
  const Stmt &Write = IsTest ? S.Body[0] : S;
  if (Write.Kind != Stmt::Store || Write.value()->Ty != Element->Ty ||
      !same(Write.address(), Element->Operands[0]))
    return std::nullopt;
  const Expr Value =
      IsTest ? select(S.condition(), Write.value(), Element) : Write.value();
  const std::optional<Op> Extreme =
      Value->Kind == Op::Select ? extremeOf(Value) : std::nullopt;
  if (IsTest && !Extreme)
    return std::nullopt;
  return updateOperator(
      Extreme ? binary(*Extreme, Value->Operands[1], Value->Operands[2])
              : Value,
      Element);
}

/// Whether each statement that uses A only changes one element, in any way.
bool onlyChangesElements(const Array &A) {
  const Type Ty = A.Accesses[0]->Ty;
  return llvm::all_of(A.Accesses, [&](const Access *Each) {
    const Stmt &S = *Each->Site;
    const bool IsTest =
        S.Kind == Stmt::If && S.Other.empty() && S.Body.size() == 1;
    const Stmt &Write = IsTest ? S.Body[0] : S;
    return Each->Ty == Ty && Each->Offset.content() % Ty.Bytes == 0 &&
           Write.Kind == Stmt::Store && Write.value()->Ty == Ty &&
           same(Write.address(), Each->Address);
  });
}

bool isDeadAfterwards(const Study &S, const Array &A) {
  const Var V = S.trusted(A.Base);
  return V && V->IsObject && !(V->IsOuter && V->IsLiveOut) &&
         !S.Setting.Copied.contains(V) && !S.Around.After.Next.contains(V) &&
         !S.Around.After.Exits.contains(V);
}

} // namespace

bool isDeclaredPrivate(const Study &S, const Array &A) {
  const auto Names = [&](const Section &Each) {
    const Expr Root = rootOf(Each.Base);
    return Root->Kind == Op::Read
               ? S.N.Carriers.contains(A.Base) &&
                     S.N.Carriers.at(A.Base).contains(Root->Name)
               : Each.Name == A.name();
  };
  return llvm::any_of(S.Source.PrivateSections, Names);
}

bool copyDeclared(Study &S, Array &A) {
  return isDeclaredPrivate(S, A) && canMove(S, A) &&
         addCopy(S, A, {.KeepsLast = !isDeadAfterwards(S, A)});
}

bool copyScratch(Study &S, Array &A, const ArrayShape &Shape) {
  if (!canMove(S, A) || !A.Accesses[0]->IsWrite)
    return false;
  const Wide Bytes = S.objectBytes(A.Base);
  const bool KeepsLast = !isDeadAfterwards(S, A);
  for (const Element &E : Shape.Elements) {
    if (E.Of->IsWrite && !KeepsLast)
      continue;
    const Hazard H = E.Of->IsWrite
                         ? findSurvivingWrite(E, Shape, Bytes, S.N, S.Limit)
                         : findExposedRead(E, Shape, Bytes, S.N, S.Limit);
    if (H.Kind != Hazard::Avoidable ||
        !S.Checks.require(
            H.Unless, "each iteration writes all that it uses of " + A.name()))
      return false;
  }
  return addCopy(S, A, {.KeepsLast = KeepsLast});
}

std::optional<Op> combinerOf(const Study &S, const Array &A) {
  const Type Ty = A.Accesses[0]->Ty;
  if (Ty.isAddress() || !mayReorder(A.name(), Ty, S.Source, S.Setting))
    return std::nullopt;
  std::optional<Op> Combine;
  const Stmt *Update = nullptr;
  for (const Access *Each : A.Accesses) {
    if (Each->Ty != Ty || Each->Offset.content() % Ty.Bytes != 0)
      return std::nullopt;
    // The store under a test, and the load of its value, belong to that test.
    if (Update && Each->Site == Update->Body.data() &&
        same(Each->Address, Each->Site->address()))
      continue;
    Update = Each->Site;
    const std::optional<Op> Kind =
        operatorAt(*Update, load(Ty, Each->Address, nullptr));
    if (!Kind || Combine.value_or(*Kind) != *Kind)
      return std::nullopt;
    Combine = Kind;
  }
  return Combine;
}

bool copyReduction(Study &S, Array &A) {
  // A device's own atomic updates serve as well, unless a block can hold it.
  if (!canMove(S, A) ||
      (A.isAtomic() && S.Setting.IsForDevice && !isSmall(S, A)))
    return false;
  ArrayCopy Copy{.Combine = combinerOf(S, A),
                 .Ty = A.Accesses[0]->Ty,
                 .IsAtomic = A.isAtomic()};
  if (!Copy.Combine && onlyChangesElements(A)) {
    Copy.Combine = vouchedOperator(S.Source, A.name(), Copy.Ty);
    Copy.IsOpaque = true;
  }
  return Copy.Combine && addCopy(S, A, std::move(Copy));
}

} // namespace acccc
