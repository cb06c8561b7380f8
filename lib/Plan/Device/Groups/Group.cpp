#include "Plan/Device/Groups/Group.h"
#include "Plan/GuardCost.h"

#include "Analysis/Guards/Guard.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace acccc {
namespace {

/// Whether the user lets the loops be merged and reordered as Nests has them.
bool isAllowed(const Spread &Nests, const Planning &P) {
  for (const Spread::Member &M : Nests.Members) {
    std::vector<const AffineLoop *> Order = M.Along;
    llvm::append_range(Order, M.Around);
    Order.push_back(M.Inner);
    std::erase(Order, nullptr);
    if (Order != M.Of->Loops && !P.Options.allows(Transformation::Interchange))
      return false;
    for (const auto &[Own, Common] : llvm::zip_equal(M.Along, Nests.Dimensions))
      if (Own && Own != Common && !P.Options.allows(Transformation::Fusion))
        return false;
  }
  return true;
}

bool allowsTiles(const Planning &P) {
  return P.Options.allows(Transformation::Tiling) && P.F.VectorLength == 0;
}

/// Whether each nest after the first uses an array that an earlier one does.
bool sharesData(const Spread &Nests) {
  std::map<Symbol, size_t> FirstUsers;
  std::set<size_t> Sharing{0};
  for (const Spread::Member &M : Nests.Members)
    for (const Touch &T : M.Of->Touches)
      if (T.Of && llvm::count(T.Moves, Move::Still) < std::ssize(T.Moves) &&
          FirstUsers.try_emplace(T.Array, M.Stage).first->second != M.Stage)
        Sharing.insert(M.Stage);
  return Sharing.size() == Nests.Members.back().Stage + 1;
}

bool isPromising(const Spread &Nests, Aim Wanted, const Planning &P) {
  std::set<size_t> Full;
  std::set<size_t> Products;
  for (const Spread::Member &M : Nests.Members) {
    if (M.isFull())
      Full.insert(M.Stage);
    if (M.Inner)
      Products.insert(M.Stage);
  }
  const size_t Stages = Nests.Members.back().Stage + 1;
  // Most threads would be idle during a pinned statement.
  const auto IsIdle = [&](const Spread::Member &M) {
    return M.IsPinned && !Products.contains(M.Stage);
  };
  return Full.size() == Stages && llvm::none_of(Nests.Members, IsIdle) &&
         (Products.empty() ? Stages > 1 || Wanted == Aim::Width
                           : Products.size() == 1 && allowsTiles(P) &&
                                 looksLikeProduct(Nests)) &&
         sharesData(Nests) && isAllowed(Nests, P);
}

/// Each dependence has to stay within a thread, or to lead from a producer
/// through a temporary.
bool keepsDependences(const Group &G, const DependenceGraph &Order) {
  return llvm::all_of(Order.Edges, [&](const DependenceGraph::Edge &E) {
    const Spread::Member &From = G.Nests.Members[E.From];
    const Spread::Member &To = G.Nests.Members[E.To];
    if (From.Stage != To.Stage &&
        (G.Producers.phaseOf(From) || G.Producers.phaseOf(To)))
      return std::ranges::count(G.Temporaries, E.Array, &Temporary::Array) != 0;
    return G.Nests.isWithinPoint(Order, E);
  });
}

/// Nests that share only what they read have to cover the same points, or
/// else one would use the other's data in a different block.
bool meets(const Spread &Nests, const DependenceGraph &Order) {
  std::set<size_t> Met{0};
  for (const DependenceGraph::Edge &E : Order.Edges)
    if (Nests.Members[E.From].Stage != Nests.Members[E.To].Stage)
      Met.insert(Nests.Members[E.To].Stage);
  for (const Spread::Member &M : Nests.Members)
    if (llvm::all_of(llvm::zip_equal(M.Along, Nests.Dimensions),
                     [](const auto &Pair) {
                       const auto &[Own, Common] = Pair;
                       return Own && Own->Low == Common->Low &&
                              Own->High == Common->High;
                     }))
      Met.insert(M.Stage);
  return Met.size() == Nests.Members.back().Stage + 1;
}

/// A loop over all the points along a dimension that have work of their own.
Stmt loopAlong(size_t D, Group &G, VariablePool &Variables) {
  SymbolTable &Symbols = G.Described->N.Symbols;
  const AffineLoop &Common = *G.Nests.Dimensions[D];
  std::optional<Polynomial> Low;
  std::optional<Polynomial> High;
  for (const Spread::Member &M : G.Nests.Members)
    if (const AffineLoop *L = M.Along[D]; L && !G.Producers.phaseOf(M)) {
      Low = Symbols.least(Low.value_or(L->Low), L->Low);
      High = Symbols.greatest(High.value_or(L->High), L->High);
    }
  const auto Fixed = [&](const Polynomial &Value, const std::string &Suffix) {
    Expr E = expressionOf(Value, Symbols);
    if (E->Kind == Op::Integer)
      return E;
    G.Bounds.push_back(
        assign(Variables.add(Common.Name->Name + Suffix, IndexType), E));
    return read(G.Bounds.back().Target);
  };
  const Expr Begin = Fixed(*Low, "_begin");
  for (Spread::Member &M : G.Nests.Members)
    if (M.IsPinned && !M.Along[D]) {
      High = Symbols.greatest(*High, *Low);
      M.Runs =
          binary(Op::And, binary(Op::Equal, read(Common.Name), Begin), M.Runs);
    }
  Stmt Loop = forLoop(Common.Name, Begin, Fixed(*High + 1, "_end"), 1, {},
                      Common.Written->Loop);
  Loop.Where = Common.Written->Where;
  return Loop;
}

} // namespace

bool mayJoinGroup(const Stmt &S) {
  return S.isLoop() && !anyStmt(S, [](const Stmt &Each) {
           return Each.isLoop() && (!Each.Loop || hasScheduleClauses(Each));
         });
}

std::unique_ptr<Group> findGroup(const Block &Nests, const VarSet &Dying,
                                 Aim Wanted, const Surroundings &Around,
                                 Planning &P) {
  auto G = std::make_unique<Group>();
  G->Described = describeAffine(
      Nests, Around, P.Setting,
      [&](const AffineNest &Described) {
        std::optional<Spread> Chosen = chooseSpread(Described);
        if (Chosen)
          G->Nests = std::move(*Chosen);
        return Chosen && isPromising(G->Nests, Wanted, P);
      },
      /*NeedsCells=*/false);
  if (!G->Described || llvm::any_of(G->Described->Reductions, isRealMaximum) ||
      G->Described->Limit.isSpent() ||
      anyStmt(G->Described->Guard, isInspection))
    return nullptr;
  G->SelfMade = findSelfMade(*G->Described);
  if (P.Options.allows(Transformation::Shrinking))
    G->Temporaries = findTemporaries(G->Nests, G->SelfMade, Dying);
  G->Nests.writeBodies();
  std::optional<Halos> Producers =
      findHalos(G->Nests, G->Temporaries, P.Options);
  if (!Producers || (!Producers->Phases.empty() && !allowsTiles(P)))
    return nullptr;
  G->Producers = std::move(*Producers);
  const DependenceGraph Order = findGraph(*G->Described);
  if (!keepsDependences(*G, Order) || !meets(G->Nests, Order))
    return nullptr;
  for (const Temporary &T : G->Temporaries)
    if (!G->Producers.shares(T))
      keepInVariable(T, G->Nests, P.Variables);

  Chain Loops;
  for (const size_t D : llvm::seq(G->Nests.Dimensions.size()))
    Loops.Links.push_back({.Header = loopAlong(D, *G, P.Variables)});
  G->Outer = layOut(Loops, Loops.Links.size(), /*Lanes=*/0, P);
  if (G->Nests.hasInnerLoop()) {
    G->Tiles = findProduct(G->Nests, G->Outer, P);
    if (!G->Tiles)
      return nullptr;
  }
  return G->Described->Limit.isSpent() ? nullptr : std::move(G);
}

} // namespace acccc
