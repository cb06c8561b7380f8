#include "Analysis/Measures/UsedLengths.h"

#include "Analysis/Dependences/Conflicts.h"
#include "Analysis/Measures/Wording.h"
#include "Analysis/Variables/Induction.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// Whether P is at least zero if all its symbols are at least one.
bool isNatural(const Polynomial &P) {
  Polynomial Shifted = P;
  std::set<Symbol> Seen;
  P.anySymbol([&](Symbol S) {
    if (Seen.insert(S).second)
      Shifted = Shifted.replace(S, Polynomial::of(S) + 1);
    return false;
  });
  return llvm::all_of(Shifted.terms(),
                      [](const auto &Term) { return Term.second >= 0; });
}

/// P, which does not vary, in symbols that number Names.
std::optional<Polynomial> inNames(const Polynomial &P, const Nest &N,
                                  std::vector<std::string> &Names) {
  const auto Named = [&](Symbol S) -> std::optional<Polynomial> {
    const SymbolInfo &Info = N.Symbols[S];
    if (Info.Kind == SymbolInfo::Least || Info.Kind == SymbolInfo::Greatest) {
      const auto A = inNames(Info.Operands[0], N, Names);
      const auto B = inNames(Info.Operands[1], N, Names);
      if (!A || !B || (!isNatural(*A - *B) && !isNatural(*B - *A)))
        return std::nullopt;
      return isNatural(*A - *B) == (Info.Kind == SymbolInfo::Greatest) ? A : B;
    }
    const Var V = N.variableOf(S);
    if (!V || V->IsMadeUp || !V->Ty.isInteger())
      return std::nullopt;
    if (!llvm::is_contained(Names, V->Name))
      Names.push_back(V->Name);
    return Polynomial::of(llvm::find(Names, V->Name) - Names.begin());
  };
  Polynomial Sum;
  for (const auto &[Product, Factor] : P.terms()) {
    Polynomial Term = Factor;
    for (const Symbol S : Product) {
      const std::optional<Polynomial> Part = Named(S);
      if (!Part)
        return std::nullopt;
      Term = Term * *Part;
    }
    Sum += Term;
  }
  return Sum;
}

std::optional<Polynomial> endOf(const Access &A, Nest &N,
                                std::vector<std::string> &Names) {
  // A test that cannot be read may be what keeps a neighbour in bounds.
  if (!isCertain(A) && N.Symbols.varyingPart(A.Offset) != A.Offset)
    return std::nullopt;
  const std::optional<Range> Bytes = rangeOf(A.Offset, A.At, N.Symbols);
  const auto Low = Bytes ? inNames(Bytes->Low, N, Names) : std::nullopt;
  if (!Bytes || !Low || !isNatural(*Low))
    return std::nullopt;
  return inNames(Bytes->High + A.Ty.Bytes, N, Names);
}

} // namespace

void UsedLengths::add(Fragment &F) {
  Block Code = F.Body;
  promoteCells(Code, {}, F.Variables);
  countLoops(Code, {}, {.MaySpeculate = true}, F.Variables);
  Nest N = describeCode(Code, {});
  // What became a variable is no longer among the accesses.
  Block Written = F.Body;
  redirectAccesses(Written, [&](const Expr &Address, Type Ty,
                                const Reference *Source, bool) {
    if (Source &&
        llvm::none_of(
            N.Accesses,
            [&](const Access &A) { return A.Source.get() == Source; }) &&
        Source->Text != Source->Name)
      Ends.emplace(Source->Name, Address->Kind == Op::Read
                                     ? std::optional<Polynomial>(Ty.Bytes)
                                     : std::nullopt);
    return Address;
  });
  for (const Access &A : N.Accesses) {
    const Var Base = N.variableOf(A.Base);
    if (Base)
      Ends.emplace(Base->Name, endOf(A, N, Names));
    if (A.Source && (!Base || Base->Name != A.Source->Name))
      Ends.emplace(A.Source->Name, std::nullopt);
  }
}

std::optional<UsedLengths::Length>
UsedLengths::lengthOf(const std::vector<std::string> &Arrays,
                      Wide ElementBytes) const {
  Facts Counts;
  for (const std::string &Name : Arrays)
    for (const auto &[Same, End] : llvm::make_range(Ends.equal_range(Name))) {
      if (!End)
        return std::nullopt;
      // Each term is rounded up to whole elements.
      Polynomial &Count = Counts.emplace_back();
      for (const auto &[Product, Factor] : End->terms()) {
        if (!Product.empty() && Factor % ElementBytes != 0)
          return std::nullopt;
        Count.add(Product,
                  (Factor / ElementBytes) + Wide(Factor % ElementBytes > 0));
      }
    }
  const auto Most = llvm::find_if(Counts, [&](const Polynomial &Count) {
    return llvm::all_of(Counts, [&](const Polynomial &Other) {
      return isNatural(Count - Other);
    });
  });
  if (Most == Counts.end())
    return std::nullopt;
  Length Result;
  Result.Text = textOf(*Most, [&](Symbol S) {
    Result.Variables.push_back(Names[S]);
    return Names[S];
  });
  return Result;
}

} // namespace acccc
