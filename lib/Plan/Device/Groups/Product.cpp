#include "Plan/Device/Groups/Product.h"

#include "Plan/Device/Groups/Slices.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// Parts B after each value that is loaded to be stored. nvcc cannot tell that
/// points are apart, so each load would wait for the previous point's store.
std::vector<Block> inPhases(Block B, VariablePool &Variables) {
  std::vector<Block> Phases(1);
  for (Stmt &Guarded : B) {
    const Stmt Last = Guarded.Body.back();
    const bool Parts = Last.Kind == Stmt::Store && Last.value()->HasLoad;
    if (Parts)
      Guarded.Body.back() = assign(Variables.add("result", Last.value()->Ty),
                                   Last.value(), Last.Where);
    Phases.back().push_back(Guarded);
    if (Parts) {
      Guarded.Body = {store(Last.address(), read(Guarded.Body.back().Target),
                            Last.Source, Last.Where)};
      Phases.push_back({Guarded});
      Phases.emplace_back();
    }
  }
  return Phases;
}

class ProductWriter {
public:
  ProductWriter(const TileShape &Shape, const Spread &Nests, const Grid &G,
                Addresses &Memory, VariablePool &Variables)
      : Nests(Nests), Memory(Memory), Variables(Variables),
        Own(Shape, Nests, G, Variables) {}

  BoxCode run(const Accumulation *Next) {
    BoxCode Box{.Resident = Own.Shape.Resident};
    Block Code = Own.start(Box);
    for (const Spread::Member &M : Nests.Members)
      Own.separate(assignedIn(M.Body));
    Block Plain;
    const auto Flush = [&] {
      append(Code, Own.ifComputing(Own.atEach(
                       inPhases(std::exchange(Plain, {}), Variables))));
    };
    const AffineLoop *Current = nullptr;
    for (const Spread::Member &M : Nests.Members) {
      if (!M.Inner) {
        appendMember(Plain, M);
      } else if (M.Inner != Current) {
        Flush();
        append(Code, accumulate(*Next++));
      }
      Current = M.Inner;
    }
    Flush();
    Box.Before = withZeroes(std::move(Code), Own.Common);
    Box.Shared = std::move(Own.Team.Shared);
    return Box;
  }

private:
  /// False only if no point of the box is one of these, as beyond a triangle.
  Expr boxMeets(Condition Wanted) const {
    for (Facts &Piece : Wanted)
      for (Polynomial &P : Piece)
        P = Own.extreme(P, /*IsGreatest=*/true);
    return Own.atCorner(Nests.holds(Wanted));
  }

  /// All of a thread's points run the loop. Only those that should have keep
  /// the results.
  Block accumulate(const Accumulation &A) {
    Block Loads;
    Block Stores;
    for (const Accumulation::Element &E : A.Elements) {
      const SourceSpan &Where = E.Load->Source->Where;
      Loads.push_back(assign(E.Name, E.Load, Where));
      if (E.Store)
        Stores.push_back(
            store(E.Load->Operands[0], read(E.Name), E.Store, Where));
    }
    const Expr Runs = Nests.holds(A.Points);
    Block Before = only(ifThen(Runs, std::move(Loads)));
    Block Results;
    Substitution Copies;
    for (const Var V : A.NeedsCopies ? assignedIn(A.Update) : VarSet()) {
      const Var Copy = Variables.add(V->Name, V->Ty);
      Copies[V] = read(Copy);
      Before.push_back(assign(Copy, read(V)));
      Results.push_back(assign(V, read(Copy)));
    }
    append(Results, std::move(Stores));
    Block Code = Own.ifComputing(Own.atEach(Before));
    Block Loop = inSlices(A, renamed(A.Update, Copies), Own, Memory);
    for (Stmt Around : llvm::reverse(A.Around)) {
      Around.Body = std::move(Loop);
      Loop = only(std::move(Around));
    }
    Code.push_back(ifThen(boxMeets(A.Points), std::move(Loop)));
    append(Code, Own.anew());
    append(Code,
           Own.ifComputing(Own.atEach(only(ifThen(Runs, std::move(Results))))));
    return Code;
  }

  const Spread &Nests;
  Addresses &Memory;
  VariablePool &Variables;
  Points Own;
};

} // namespace

std::optional<TiledProduct> findProduct(const Spread &Nests, const Grid &G,
                                        Planning &P) {
  TiledProduct Tiles;
  const AffineLoop *Current = nullptr;
  for (const Spread::Member &M : Nests.Members) {
    if (std::exchange(Current, M.Inner) == M.Inner || !M.Inner)
      continue;
    std::optional<Accumulation> Found = findAccumulation(Nests, M, P.Variables);
    if (!Found)
      return std::nullopt;
    Tiles.Loops.push_back(std::move(*Found));
  }
  Tiles.Shapes = chooseShapes(Tiles.Loops, Nests, G, P.Options);
  return Tiles.Shapes.empty() ? std::nullopt : std::optional(std::move(Tiles));
}

BoxCode runProduct(const TiledProduct &Tiles, const TileShape &Shape,
                   const Spread &Nests, const Grid &G, Addresses &Memory,
                   VariablePool &Variables) {
  return ProductWriter(Shape, Nests, G, Memory, Variables)
      .run(Tiles.Loops.data());
}

} // namespace acccc
