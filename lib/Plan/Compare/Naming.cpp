#include "Plan/Compare/Naming.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <acccc/compare.h>

namespace acccc::compare {
namespace {

/// The steps of an address, from the first subscript to the last.
struct Route {
  std::vector<Expr> Steps;
  /// So many of them come after the last pointer that is loaded.
  std::size_t Trailing = 0;
  Expr Root;
};

Route routeOf(Expr Address, const Pointers &Known, bool Resolves) {
  // Assignments may go round in a circle.
  constexpr int MostTurns = 64;
  Route Found;
  bool IsTrailing = true;
  for (int Turn = 0; Turn < MostTurns; ++Turn) {
    const Var V = Address->Kind == Op::Read ? Address->Name : nullptr;
    if (Address->Kind == Op::Advance) {
      Found.Steps.insert(Found.Steps.begin(), Address);
      Found.Trailing += IsTrailing;
    }
    if (Address->Kind == Op::Advance || Address->Kind == Op::Field) {
      Address = Expr(Address->Operands[0]);
    } else if (V && Known.LoadedFrom.contains(V)) {
      Address = Known.LoadedFrom.at(V);
      IsTrailing = false;
    } else if (V && Resolves && Known.Values.contains(V)) {
      Address = Known.Values.at(V);
    } else {
      break;
    }
  }
  Found.Root = std::move(Address);
  return Found;
}

/// Text with its subscripts emptied, and their number. A zero leaves no step in
/// an address, so it stays.
std::pair<std::string, std::size_t> patternOf(llvm::StringRef Text) {
  std::string Pattern;
  std::size_t Count = 0;
  int Depth = 0;
  for (std::size_t At = 0; At < Text.size(); ++At) {
    if (Depth == 0 && Text.substr(At).starts_with("[0]")) {
      Pattern += "[0]";
      At += 2;
    } else if (Text[At] == '[') {
      ++Depth;
    } else if (Text[At] == ']' && --Depth == 0) {
      Pattern += "[]";
      ++Count;
    } else if (Depth == 0) {
      Pattern += Text[At];
    }
  }
  return {Pattern, Count};
}

/// A row of variable length counts in the units of the next step.
Expr strideOf(const Expr &Step, const Expr &Next) {
  const Expr &Count = Step->Operands[1];
  if (!Next || Next->Value != Step->Value || Next->Operands[0] != Step)
    return index(Step->Value);
  const Expr Length = Count->Kind != Op::Mul ? Count
                      : Count->Operands[1]->Kind == Op::Integer
                          ? Count->Operands[0]
                          : Count->Operands[1];
  return binary(Op::Mul, Length, index(Step->Value));
}

/// Address, with the last Count of its steps left out.
Expr withoutSteps(const Expr &Address, std::size_t Count,
                  const Pointers &Known) {
  if (Count == 0)
    return Address;
  if (Address->Kind == Op::Read)
    return withoutSteps(Known.Values.at(Address->Name), Count, Known);
  if (Address->Kind == Op::Advance)
    return withoutSteps(Address->Operands[0], Count - 1, Known);
  return field(withoutSteps(Address->Operands[0], Count, Known),
               std::int64_t(Address->Value));
}

} // namespace

Naming nameAccess(const Reference &Source, const Expr &Address, Type Ty,
                  const Pointers &Known) {
  auto [Pattern, Count] = patternOf(Source.Text);
  Route Way = routeOf(Address, Known, /*Resolves=*/false);
  if (Way.Steps.empty() || Way.Steps.size() < Count)
    Way = routeOf(Address, Known, /*Resolves=*/true);
  const Var Root = Way.Root->Kind == Op::Read ? Way.Root->Name : nullptr;
  if (Way.Steps.empty() && Root && Known.Starts.contains(Root) &&
      Address == Way.Root)
    return {Root->Name + "[] (counted from where it points before the region)",
            0,
            {index(Ty.Bytes)},
            Known.Starts.at(Root)};
  // The subscripts are hidden, in a macro, a call or a pointer.
  if (Count == 0 || Count > Way.Steps.size()) {
    Count = Way.Trailing;
    if (Count == 0)
      return {Source.Text};
    Pattern = Root && !Root->IsMadeUp && Count == Way.Steps.size()
                  ? Root->Name
                  : Source.Name;
    for (std::size_t Step = 0; Step < Count; ++Step)
      Pattern += "[]";
    Pattern += " (as '" + Source.Text + "')";
  }
  if (Count > acccc_most_subscripts)
    return {Source.Text};

  const std::size_t Trailing = std::min(Count, Way.Trailing);
  Naming Result{
      Pattern, Count - Trailing, {}, withoutSteps(Address, Trailing, Known)};
  const auto Steps = llvm::ArrayRef(Way.Steps).take_back(Count);
  for (std::size_t At = 0; At < Count; ++At)
    Result.Shape.push_back(
        At < Result.Leading
            ? Steps[At]->Operands[1]
            : strideOf(Steps[At], At + 1 < Count ? Steps[At + 1] : nullptr));
  return Result;
}

} // namespace acccc::compare
