// Says which elements of the written arrays each statement reaches.
#include "Analysis/Addresses/Subscripts.h"
#include "Analysis/Affine/Describing.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// Counts the last subscripts in elements, if all are whole ones of one size.
bool countInElements(ArrayShape &Shape) {
  const Wide Bytes = Shape.Elements[0].Of->Ty.Bytes;
  if (!llvm::all_of(Shape.Elements, [&](const Element &E) {
        return E.Of->Ty.Bytes == Bytes &&
               E.Subscripts.back().content() % Bytes == 0;
      }))
    return false;
  for (Element &E : Shape.Elements)
    E.Subscripts.back() = E.Subscripts.back().multiplesOf({}, Bytes);
  return true;
}

/// With a Width, the last subscript starts a run of so many.
Polyhedra cellsOf(const Touch &T, const Statement &S, Wide Width,
                  Describing &D) {
  const std::vector<Symbol> Counters = S.counters();
  Facts Known;
  if (T.Of) {
    // The bounds of the statement's own loops are in its domain.
    Known = T.Of->At.When.Holds;
    for (const Polynomial &Bound : T.Of->At.Bounds)
      if (llvm::any_of(
              llvm::drop_begin(T.Of->At.Loops, S.depth() + 1),
              [&](const Level &L) { return Bound.mentions(L.Counter); }))
        Known.push_back(Bound);
  }
  // The table knows nothing of the elements' symbols, so others stand in.
  std::vector<Symbol> Places;
  for (const Polynomial &Subscript : T.Subscripts) {
    Places.push_back(D.Out.N.Symbols.add({.Varies = loopBit(0)}));
    const Polynomial Beyond = Polynomial::of(Places.back()) - Subscript;
    const bool IsLast = Places.size() == T.Subscripts.size();
    Known = std::move(Known) + Facts{Beyond, (IsLast ? Width - 1 : 0) - Beyond};
  }
  std::vector<Symbol> Kept = Counters;
  llvm::append_range(Kept, Places);
  bool IsExact = true;
  const std::vector<Symbol> Elements = elementSymbols(Places.size());
  return S.Domain &
         D.solve(Known, Kept, IsExact).renamed(Places, [&](Symbol P) {
           return Elements[llvm::find(Places, P) - Places.begin()];
         });
}

/// Puts each element's place in its table of rows before its other subscripts.
void addRows(ArrayShape &Shape, const Nest &N) {
  Wide Unit = 0;
  for (const Element &E : Shape.Elements)
    Unit = greatestDivisor(Unit, N.Rows.at(E.Of->Base).second.content());
  for (Element &E : Shape.Elements)
    E.Subscripts.insert(
        E.Subscripts.begin(),
        N.Rows.at(E.Of->Base).second.multiplesOf({}, std::max<Wide>(Unit, 1)));
}

bool describeArray(llvm::ArrayRef<std::pair<const Statement *, Touch *>> Uses,
                   Describing &D) {
  bool IsInElements = true;
  if (const Touch &First = *Uses[0].second; First.Of) {
    std::vector<const Access *> Accesses;
    for (const auto &[S, T] : Uses) {
      Accesses.push_back(T->Of);
      if (!D.Checks.requireNeeds(T->Of->At))
        return false;
    }
    ArrayShape Shape = shapeOf(Accesses, D.Out.N);
    splitFixedRows(Shape, D.Out.N);
    if (!D.Checks.require(Shape.RowsAreApart, "the rows of " +
                                                  First.Source->Name +
                                                  " do not overlap"))
      return false;
    IsInElements = countInElements(Shape);
    if (D.Out.N.varies(First.Of->Base))
      addRows(Shape, D.Out.N);
    for (const auto &[Use, E] : llvm::zip_equal(Uses, Shape.Elements))
      Use.second->Subscripts = E.Subscripts;
  }
  for (const auto &[S, T] : Uses) {
    T->Cells = cellsOf(*T, *S, IsInElements ? 1 : T->Ty.Bytes, D);
    T->IsLinear = IsInElements;
    for (Polynomial &Subscript : T->Subscripts) {
      const std::optional<Polynomial> Linear = D.linear(Subscript);
      Subscript = Linear.value_or(Subscript);
      T->IsLinear &= Linear && !Subscript.anySymbol([&](Symbol Each) {
        return D.Out.N.varies(Each) && !llvm::is_contained(S->counters(), Each);
      });
    }
  }
  return true;
}

} // namespace

bool findElements(Describing &D) {
  std::map<Symbol, std::vector<std::pair<const Statement *, Touch *>>> Arrays;
  for (Statement &S : D.Out.Statements)
    for (Touch &T : S.Touches)
      Arrays[T.Array].emplace_back(&S, &T);
  return llvm::all_of(llvm::make_second_range(Arrays), [&](const auto &Uses) {
    return llvm::none_of(Uses,
                         [](const auto &Use) { return Use.second->IsWrite; }) ||
           describeArray(Uses, D);
  });
}

} // namespace acccc
