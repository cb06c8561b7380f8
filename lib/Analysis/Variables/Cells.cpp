#include "Analysis/Variables/Cells.h"

#include "Analysis/Liveness.h"
#include "Analysis/Slice.h"
#include "Analysis/Variables/Induction.h"
#include "Analysis/Variables/Reductions.h"
#include "Model/Atomics.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// Replaces each variable that is only ever a copy of something invariant.
/// Gives whether it found any.
bool forwardInvariants(Block &Nest) {
  const VarSet Changing = assignedIn(Nest);
  const VarSet Incoming = liveBefore(Nest);
  const VarSet Used = readIn(Nest);
  Substitution Values;
  VarSet Seen;
  forEachStmt(Nest, [&](const Stmt &S) {
    if (!S.Target)
      return;
    if (!Seen.insert(S.Target).second)
      Values.erase(S.Target);
    else if (S.Kind == Stmt::Assign && S.Target->Ty.isAddress() &&
             isPlain(S.value()) && !readsAny(S.value(), Changing) &&
             !Incoming.contains(S.Target) && Used.contains(S.Target))
      Values[S.Target] = S.value();
  });
  rewriteExprs(Nest, [&](const Expr &E) {
    return E->Kind == Op::Read ? substitute(E, Values) : nullptr;
  });
  return !Values.empty();
}

/// The operator by which Nest updates a cell atomically, if it does nothing
/// else with it.
std::optional<Op> atomicOperatorOf(const Block &Nest, const Expr &Content) {
  std::optional<Op> Kind;
  const bool HasOther = anyStmt(Nest, [&](const Stmt &S) {
    if (S.Kind != Stmt::Store || !same(S.address(), Content->Operands[0]))
      return llvm::any_of(S.Operands, [&](const Expr &Operand) {
        return anyNode(Operand,
                       [&](const Expr &E) { return same(E, Content); });
      });
    const std::optional<Op> Own = updateOperator(S.value(), Content);
    return !isAtomicStore(S) || !Own || !anyNode(S.value(), isAtomic) ||
           std::exchange(Kind, Own).value_or(*Own) != *Own;
  });
  return HasOther ? std::nullopt : Kind;
}

std::vector<Cell> findCells(const Block &Nest, const CellSet &Excluded,
                            VariablePool &Variables,
                            llvm::function_ref<bool(Type)> MayGather) {
  const VarSet Changing = assignedIn(Nest);
  std::vector<std::pair<Cell, Type>> Found;
  const auto Note = [&](const Expr &Address, Type Ty,
                        const std::shared_ptr<const Reference> &Source,
                        bool IsWrite) {
    if (!Source || !isPlain(Address) || readsAny(Address, Changing))
      return;
    auto Known = llvm::find_if(Found, [&](const auto &Each) {
      return Each.second == Ty && same(Each.first.Address, Address);
    });
    if (Known == Found.end())
      Known = Found.insert(
          Known, {{.Name = nullptr, .Address = Address, .Source = Source}, Ty});
    Known->first.IsWritten |= IsWrite;
    if (Source->IsAtomic && !Known->first.Source->IsAtomic)
      Known->first.Source = Source;
  };
  forEachStmt(Nest, [&](const Stmt &S) {
    for (const Expr &E : S.Operands)
      forEachNode(E, [&](const Expr &Node) {
        if (Node->Kind == Op::Load)
          Note(Node->Operands[0], Node->Ty, Node->Source, false);
      });
    if (S.Kind == Stmt::Store)
      Note(S.address(), S.value()->Ty, S.Source, true);
  });
  std::vector<Cell> Cells;
  for (auto &[Each, Ty] : Found) {
    if (Each.Source->IsAtomic && MayGather && MayGather(Ty))
      Each.Gathers = atomicOperatorOf(Nest, load(Ty, Each.Address, nullptr));
    if ((Each.IsWritten || Ty.isDiscrete()) &&
        (Each.Gathers || !Each.Source->IsAtomic) &&
        !Excluded.contains(Each.Source.get())) {
      Each.Name = Variables.add(Each.Source->Text, Ty);
      Cells.push_back(std::move(Each));
    }
  }
  return Cells;
}

void replaceCells(Block &Nest, const std::vector<Cell> &Cells) {
  const auto Find = [&](const Expr &Address, Type Ty) -> Var {
    for (const Cell &Each : Cells)
      if (Each.Name->Ty == Ty && same(Each.Address, Address))
        return Each.Name;
    return nullptr;
  };
  rewriteExprs(Nest, [&](const Expr &E) -> Expr {
    const Var V = E->Kind == Op::Load ? Find(E->Operands[0], E->Ty) : nullptr;
    return V ? read(V) : nullptr;
  });
  rewriteStmts(Nest, [&](Stmt S) {
    const Var V =
        S.Kind == Stmt::Store ? Find(S.address(), S.value()->Ty) : nullptr;
    return only(V ? assign(V, S.value(), S.Where) : std::move(S));
  });
}

Stmt loadOf(const Cell &C) {
  return assign(C.Name, load(C.Name->Ty, C.Address, C.Source), C.Source->Where);
}

/// Loads cells. Where it is not plain that the nest would read a cell, a scout
/// runs the nest's control flow until it gets there.
class CellLoader {
public:
  CellLoader(const Block &Nest, const std::vector<Cell> &Cells,
             const VarSet &Reassigned, VariablePool &Variables)
      : Nest(Nest), Cells(Cells), Reassigned(Reassigned), Variables(Variables) {
    for (const Cell &Each : Cells)
      if (!Each.Touched && !Each.Gathers)
        Waiting.insert(Each.Name);
    forEachStmt(Nest, [&](const Stmt &S) {
      if (S.Kind == Stmt::Store)
        addReads(rootOf(S.address()), StoredThrough);
    });
  }

  void loadAll(CellTraffic &Out) {
    for (size_t Before = -1; Before != Waiting.size();) {
      Before = Waiting.size();
      for (const Cell &Each : Cells)
        if (Waiting.contains(Each.Name) && !readsAny(Each.Address, Waiting))
          loadCell(Each, Out);
    }
    for (const Cell &Each : Cells)
      if (Waiting.contains(Each.Name) && !readsAny(Each.Address, Waiting))
        Out.Unreachable.insert(Each.Source.get());
  }

private:
  /// Whether a member of C's record, at Offset or beyond, was loaded outright.
  bool hasSiblingFrom(const Cell &C, Wide Offset) const {
    return C.Address->Kind == Op::Field &&
           llvm::any_of(Outright, [&](const Expr &Address) {
             return Address->Kind == Op::Field && Address->Value >= Offset &&
                    same(Address->Operands[0], C.Address->Operands[0]);
           });
  }

  void loadCell(const Cell &C, CellTraffic &Out) {
    std::optional<Block> Code;
    if (!isAlwaysReadable(C.Address, C.Name->Ty.Bytes, Reassigned) &&
        !hasSiblingFrom(C, C.Address->Value)) {
      Code = scout(C);
      // The language promises whole records, but only a last resort relies on
      // it.
      if (!Code && !hasSiblingFrom(C, 0))
        return;
    }
    if (!Code || Code->size() == 1)
      Outright.push_back(C.Address);
    if (Code)
      forEachNode(*Code, [&](const Expr &E) {
        if (E->Kind == Op::Load && E->Source != C.Source)
          Out.Deciders.emplace(C.Source.get(), E->Source.get());
      });
    append(Out.Loads, Code ? std::move(*Code) : only(loadOf(C)));
    Waiting.erase(C.Name);
  }

  std::optional<Block> scout(const Cell &C) {
    // To use a cell is to use those that its address is made from.
    VarSet Signs{C.Name};
    for (const Cell &Each : Cells)
      if (readsAny(Each.Address, Signs))
        Signs.insert(Each.Name);
    const unsigned Label = Variables.newLabel();
    const Var Arrived = Variables.add("is_used", BoolType);
    const auto Watch = [&](const Stmt &S, Stmt &Copy) -> Block {
      Expr When = boolean(S.Kind == Stmt::Assign && Signs.contains(S.Target));
      if (S.Kind != Stmt::Assume)
        for (const Expr &E : S.Operands)
          When = binary(Op::Or, When, reaches(E, [&](const Expr &Node) {
                          return Node->Kind == Op::Read &&
                                 Signs.contains(Node->Name);
                        }));
      Block Arrival{assign(Arrived, boolean(true)), leave(Label)};
      if (isInteger(When, 0))
        return {};
      if (!isInteger(When, 1))
        return {ifThen(When, std::move(Arrival))};
      if (S.Kind != Stmt::While)
        Copy = assume(boolean(true));
      return Arrival;
    };
    Block Search = slice({scope(Label, Nest)}, Watch, {Arrived}, Variables);
    dropUnreachable(Search);
    rewriteStmts(Search, [](Stmt S) {
      // A loop that is left at once is only a test of its bounds.
      const bool IsTest = S.Kind == Stmt::For &&
                          !readIn(S.Body).contains(S.Target) &&
                          !S.Body.empty() && S.Body.back().Kind == Stmt::Leave;
      return only(IsTest ? ifThen(runsAtAll(S), std::move(S.Body))
                         : std::move(S));
    });
    removeDeadCode(Search, {Arrived});
    if (!isHarmless(Search))
      return std::nullopt;
    if (Search.size() == 1 && Search[0].Body.size() == 2 &&
        Search[0].Body[0].Target == Arrived)
      return only(loadOf(C));
    Block Scout{assign(Arrived, boolean(false))};
    append(Scout, std::move(Search));
    Scout.push_back(ifThen(read(Arrived), {loadOf(C)},
                           {assign(C.Name, number(C.Name->Ty, 0))}));
    return Scout;
  }

  static void dropUnreachable(Block &B) {
    const auto Jump =
        llvm::find_if(B, [](const Stmt &S) { return S.Kind == Stmt::Leave; });
    if (Jump != B.end())
      B.erase(std::next(Jump), B.end());
    for (Stmt &S : B) {
      dropUnreachable(S.Body);
      dropUnreachable(S.Other);
    }
  }

  /// A scout makes no stores, so its way must not depend on the nest's.
  bool isHarmless(const Block &Search) const {
    bool SeesStores = false;
    forEachNode(Search, [&](const Expr &E) {
      SeesStores |= E->Kind == Op::PureCall ||
                    (E->Kind == Op::Load &&
                     readsAny(rootOf(E->Operands[0]), StoredThrough));
    });
    return !SeesStores && common(liveBefore(Search), Waiting).empty() &&
           !anyStmt(Search, [](const Stmt &S) {
             return S.Kind == Stmt::While || S.Kind == Stmt::Storage;
           });
  }

  const Block &Nest;
  const std::vector<Cell> &Cells;
  const VarSet &Reassigned;
  VariablePool &Variables;
  VarSet Waiting;
  VarSet StoredThrough;
  /// The addresses of the cells that are loaded on no condition.
  std::vector<Expr> Outright;
};

} // namespace

std::vector<Cell> promoteCells(Block &Nest, const CellSet &Excluded,
                               VariablePool &Variables,
                               llvm::function_ref<bool(Type)> MayGather) {
  std::vector<Cell> Cells;
  for (bool Progress = true; Progress;) {
    Progress = forwardInvariants(Nest);
    const std::vector<Cell> Found =
        findCells(Nest, Excluded, Variables, MayGather);
    replaceCells(Nest, Found);
    llvm::append_range(Cells, Found);
    Progress |= !Found.empty();
  }
  const VarSet Incoming = liveBefore(Nest);
  for (Cell &Each : Cells)
    if (Each.IsWritten && !Incoming.contains(Each.Name)) {
      Each.Touched = Variables.add("wrote_" + Each.Name->Name, BoolType);
      afterAssignments(Nest, Each.Name, assign(Each.Touched, boolean(true)));
    }
  return Cells;
}

UnsureValues unsureOf(const std::vector<Cell> &Cells,
                      const VarSet &Reassigned) {
  UnsureValues Unsure;
  for (const Cell &Each : Cells)
    if (!isAlwaysReadable(Each.Address, Each.Name->Ty.Bytes, Reassigned))
      Unsure[Each.Name] = Each.Address->Kind == Op::Field
                              ? Each.Address->Operands[0]
                              : Each.Address;
  return Unsure;
}

CellTraffic moveCells(const Block &Nest, const std::vector<Cell> &Cells,
                      const VarSet &Reassigned, VariablePool &Variables) {
  CellTraffic Traffic;
  CellLoader(Nest, Cells, Reassigned, Variables).loadAll(Traffic);
  for (const Cell &Each : Cells) {
    if (!Each.IsWritten)
      continue;
    const Var V = Each.Name;
    Expr HasChanged;
    Expr Value = read(V);
    if (Each.Gathers) {
      const Expr Identity = identityOf(*Each.Gathers, V->Ty);
      Traffic.Loads.push_back(assign(V, Identity));
      HasChanged = unary(Op::Not, sameBits(read(V), Identity));
      Value =
          reduce(*Each.Gathers, load(V->Ty, Each.Address, Each.Source), Value);
    } else if (Each.Touched) {
      Traffic.Loads.push_back(assign(V, number(V->Ty, 0)));
      Traffic.Loads.push_back(assign(Each.Touched, boolean(false)));
      HasChanged = read(Each.Touched);
    } else {
      const Var Old = Variables.add("old_" + V->Name, V->Ty);
      Traffic.Loads.push_back(assign(Old, read(V)));
      HasChanged = unary(Op::Not, sameBits(read(V), read(Old)));
    }
    Traffic.Stores.push_back(
        ifThen(HasChanged,
               {store(Each.Address, Value, Each.Source, Each.Source->Where)}));
  }
  return Traffic;
}

bool isAlwaysReadable(const Expr &Address, Wide Bytes,
                      const VarSet &Reassigned) {
  Wide Offset = 0;
  bool HasIndex = false;
  Expr Root = Address;
  for (; Root->Kind == Op::Field ||
         (Root->Kind == Op::Advance && Root->Operands[1]->Kind == Op::Integer);
       Root = Expr(Root->Operands[0])) {
    HasIndex |= Root->Kind == Op::Advance;
    Offset +=
        Root->Value * (Root->Kind == Op::Field ? 1 : Root->Operands[1]->Value);
  }
  if (Root->Kind != Op::Read || Reassigned.contains(Root->Name))
    return false;
  const Var V = Root->Name;
  if (V->IsObject && V->ObjectBytes != 0)
    return Offset >= 0 && Offset + Bytes <= V->ObjectBytes;
  return V->IsReadable && !HasIndex;
}

Expr sameBits(const Expr &X, const Expr &Y) {
  const Type Ty = X->Ty;
  if (Ty.isDiscrete())
    return binary(Op::Equal, X, Y);
  if (Ty.Kind == Type::Complex)
    return binary(Op::And,
                  sameBits(unary(Op::RealPart, X), unary(Op::RealPart, Y)),
                  sameBits(unary(Op::ImagPart, X), unary(Op::ImagPart, Y)));
  const std::string Suffix = Ty == FloatType    ? "f"
                             : Ty == DoubleType ? ""
                                                : "l";
  return call(Op::Runtime, BoolType, "acccc_same_bits" + Suffix, {X, Y});
}

} // namespace acccc
