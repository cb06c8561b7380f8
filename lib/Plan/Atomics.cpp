#include "Plan/Atomics.h"

#include "Analysis/Slice.h"
#include "Analysis/Variables/Reductions.h"
#include "Model/Atomics.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// The value of an atomic store, with Old for what it replaces.
Expr valueFrom(const Stmt &Store, const Expr &Old) {
  return rewrite(Store.value(),
                 [&](const Expr &E) { return isAtomic(E) ? Old : nullptr; });
}

/// What Value adds to the floating-point Old, if a sum in Old's own type is all
/// that it is; else null.
Expr addendOf(const Expr &Value, const Expr &Old) {
  if ((Value->Kind != Op::Add && Value->Kind != Op::Sub) ||
      updateOperator(Value, Old) != Op::Add)
    return nullptr;
  const bool IsFirst = same(Value->Operands[0], Old);
  const Expr &Other = Value->Operands[IsFirst];
  if (!same(Value->Operands[!IsFirst], Old) || Other->Ty != Old->Ty)
    return nullptr;
  return Value->Kind == Op::Sub ? unary(Op::Negate, Other) : Other;
}

/// The function for an instruction that takes Old to Value, and its operand.
std::pair<const char *, Expr> instructionFor(const Expr &Value,
                                             const Expr &Old) {
  const Type Ty = Old->Ty;
  if (Ty.isFloating())
    return {"acccc_atomic_add", addendOf(Value, Old)};
  const std::optional<Op> Kind = Ty.isAddress() || Ty == BoolType
                                     ? std::nullopt
                                     : updateOperator(Value, Old);
  for (const auto &[Each, Name] : {std::pair(Op::Add, "acccc_atomic_add"),
                                   std::pair(Op::BitAnd, "acccc_atomic_and"),
                                   std::pair(Op::BitOr, "acccc_atomic_or"),
                                   std::pair(Op::BitXor, "acccc_atomic_xor")})
    if (Kind == Each)
      return {Name, substitute(Value, {{Old->Name, identityOf(Each, Ty)}})};
  return {};
}

/// The addresses in R that lead only into its own storage.
VarSet ownAddressesIn(const Routine &R) {
  VarSet Own;
  std::map<Var, std::vector<Var>, VarOrder> Sources;
  forEachStmt(R.Body, [&](const Stmt &S) {
    if (S.Kind == Stmt::Storage)
      Own.insert(S.Target);
    else if (S.Kind == Stmt::Assign && S.Target->Ty.isAddress())
      if (const Var Root = rootOf(S.value())->Name; Root != S.Target)
        Sources[S.Target].push_back(Root);
  });
  for (const Parameter &Each : R.Parameters)
    Sources.erase(Each.Name);
  for (size_t Known = 0; Known != Own.size();) {
    Known = Own.size();
    for (const auto &[V, Roots] : Sources)
      if (llvm::all_of(Roots,
                       [&](Var Root) { return Root && Own.contains(Root); }))
        Own.insert(V);
  }
  return Own;
}

class AtomicWriter {
public:
  AtomicWriter(VariablePool &Variables, bool IsKernel)
      : Variables(Variables), IsKernel(IsKernel) {}

  void run(Routine &R) {
    if (!anyStmt(R.Body, [](const Stmt &S) {
          return isAtomicStore(S) ||
                 llvm::any_of(S.Operands, [](const Expr &E) {
                   return anyNode(E, isAtomic);
                 });
        }))
      return;
    dropAtomicity(R.Body, ownAddressesIn(R));
    lowerStores(R.Body);
    rewriteExprs(R.Body, [](const Expr &E) {
      return isAtomic(E) ? call(Op::Runtime, E->Ty, "acccc_atomic_load",
                                {E->Operands[0], number(E->Ty, 0)})
                         : nullptr;
    });
  }

private:
  void lowerStores(Block &B) {
    Block Out;
    for (Stmt &S : B) {
      lowerStores(S.Body);
      lowerStores(S.Other);
      if (!isAtomicStore(S)) {
        Out.push_back(std::move(S));
        continue;
      }
      Var Captured = nullptr;
      if (!Out.empty() && isAtomicRead(Out.back()) &&
          Out.back().Target->Ty == S.value()->Ty &&
          same(Out.back().value()->Operands[0], S.address()) &&
          !reads(S.address(), Out.back().Target)) {
        Captured = Out.back().Target;
        Out.pop_back();
      }
      for (Stmt &Step : lower(S, Captured)) {
        Step.Where = S.Where;
        Out.push_back(std::move(Step));
      }
    }
    B = std::move(Out);
  }

  /// A variable also gives the functions their type.
  Expr held(const Expr &E, Block &Code) {
    Code.push_back(assign(Variables.add("operand", E->Ty), E));
    return read(Code.back().Target);
  }

  /// Leaves in Value only what has to be computed again after a failed swap.
  Expr hoist(const Expr &Value, Var Old, Block &Code) {
    return rewrite(Value, [&](const Expr &E) -> Expr {
      if (E->Operands.empty() || E->Kind == Op::Select || E->Kind == Op::And ||
          E->Kind == Op::Or)
        return E;
      return reads(E, Old) ? nullptr : held(E, Code);
    });
  }

  Block lower(const Stmt &Store, Var Captured) {
    const Type Ty = Store.value()->Ty;
    const Var Old = Captured ? Captured : Variables.add("old", Ty);
    const Expr Value = valueFrom(Store, read(Old));
    Block Code;
    const auto Call = [&](const char *Name, const Expr &Operand) {
      std::vector<Expr> Operands{Store.address(), held(Operand, Code)};
      Code.push_back(Captured
                         ? assign(Old, call(Op::Runtime, Ty, Name, Operands))
                         : effect(Name, Operands));
    };
    const auto [Name, Operand] = instructionFor(Value, read(Old));
    // Only a device adds to the parts of a complex number one by one.
    const bool HasInstruction =
        Ty.Kind == Type::Complex ? IsKernel : Ty.Bytes <= DoubleType.Bytes;
    if (Operand && HasInstruction) {
      Call(Name, Operand);
    } else if (!Captured && !reads(Value, Old)) {
      Call("acccc_atomic_store", Value);
    } else {
      const Expr New = hoist(Value, Old, Code);
      const Expr Address = held(Store.address(), Code);
      Code.push_back(assign(Old, number(Ty, 0)));
      Code.push_back(effect("acccc_atomic_change", {Address, read(Old), New}));
    }
    return Code;
  }

  VariablePool &Variables;
  bool IsKernel;
};

} // namespace

void dropAtomicity(Block &B, const VarSet &Roots) {
  const auto Plain = [&](const Expr &Address,
                         const std::shared_ptr<const Reference> &Source) {
    const Var Root = rootOf(Address)->Name;
    if (!Root || !Roots.contains(Root))
      return Source;
    Reference Unmarked = *Source;
    Unmarked.IsAtomic = false;
    return std::make_shared<const Reference>(std::move(Unmarked));
  };
  rewriteExprs(B, [&](const Expr &E) {
    return isAtomic(E)
               ? load(E->Ty, E->Operands[0], Plain(E->Operands[0], E->Source))
               : nullptr;
  });
  rewriteStmts(B, [&](Stmt S) {
    if (isAtomicStore(S))
      S.Source = Plain(S.address(), S.Source);
    return only(std::move(S));
  });
}

Stmt madeAtomic(Stmt S) {
  Reference Marked = S.Source ? *S.Source : Reference();
  Marked.IsAtomic = true;
  S.Source = std::make_shared<const Reference>(std::move(Marked));
  const Expr Old = load(S.value()->Ty, S.address(), S.Source);
  S.Operands.back() = rewrite(
      S.value(), [&](const Expr &E) { return same(E, Old) ? Old : nullptr; });
  return S;
}

void lowerAtomics(Plan &P, VariablePool &Variables) {
  for (Routine &Each : P.Routines)
    AtomicWriter(Variables, /*IsKernel=*/false).run(Each);
  for (Routine &Each : P.Kernels)
    AtomicWriter(Variables, /*IsKernel=*/true).run(Each);
}

bool suitsDevice(const Stmt &S) {
  const Type Ty = S.value()->Ty;
  return Ty.Kind != Type::Complex ||
         (isAtomicStore(S) && anyNode(S.value(), isAtomic) &&
          addendOf(S.value(), load(Ty, S.address(), nullptr)));
}

} // namespace acccc
