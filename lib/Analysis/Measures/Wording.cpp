#include "Analysis/Measures/Wording.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace acccc {
namespace {

/// P divided by Unit and rounded down, if only its constant leaves a rest.
std::optional<Polynomial> inUnits(const Polynomial &P, Wide Unit) {
  const Wide Constant = P.factorOf({});
  if ((P - Constant).content() % Unit != 0)
    return std::nullopt;
  return (P - Constant).multiplesOf({}, Unit) + (Constant / Unit) -
         Wide(Constant % Unit < 0);
}

std::string plainText(const std::optional<Polynomial> &P,
                      const SymbolTable &Symbols) {
  if (!P || P->anySymbol([&](Symbol S) {
        return !Symbols[S].Value || Symbols[S].Value->Kind != Op::Read;
      }))
    return "?";
  return textOf(*P, [&](Symbol S) { return Symbols[S].Value->Name->Name; });
}

} // namespace

std::string textOf(const Polynomial &P,
                   llvm::function_ref<std::string(Symbol)> NameOf) {
  std::string Text;
  for (const auto &[Product, Factor] : llvm::reverse(P.terms())) {
    std::vector<std::string> Parts;
    if (Product.empty() || magnitude(Factor) != 1)
      Parts.push_back(llvm::utostr(std::uint64_t(magnitude(Factor))));
    for (const Symbol S : Product)
      Parts.push_back(NameOf(S));
    Text += (Factor < 0     ? "-"
             : Text.empty() ? ""
                            : "+") +
            llvm::join(Parts, "*");
  }
  return Text.empty() ? "0" : Text;
}

void describe(UsedSection &Section, const Access &A, const Range &Bytes,
              const SymbolTable &Symbols) {
  std::set<Wide> Units;
  for (Expr Step = A.Address;
       Step->Kind == Op::Advance || Step->Kind == Op::Field;
       Step = Expr(Step->Operands[0]))
    if (Step->Kind == Op::Advance && Step->Value >= A.Ty.Bytes)
      Units.insert(Step->Value);
  if (Units.empty())
    Units.insert(A.Ty.Bytes);
  const auto First = inUnits(Bytes.Low, *Units.rbegin());
  const auto Last = inUnits(Bytes.High - 1, *Units.rbegin());
  Section.First = plainText(First, Symbols);
  Section.Last = plainText(Last, Symbols);
  if (First && Last)
    Section.Count = plainText(*Last - *First + 1, Symbols);
  Section.InnerDimensions = Units.size() - 1;
}

} // namespace acccc
