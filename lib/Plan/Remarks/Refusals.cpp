#include "Plan/Remarks/Refusals.h"

#include "llvm/ADT/StringExtras.h"

namespace acccc {
namespace {

std::string firstDeed(const Evidence &E) {
  return (E.Earlier.IsWrite ? "writes " : "reads ") + E.Earlier.Element;
}

std::string secondDeed(const Evidence &E) {
  std::string Deed = E.Later.IsWrite ? "writes it" : "reads it";
  if (E.Earlier.IsWrite && E.Later.IsWrite)
    Deed += " again";
  return E.IsOneName ? Deed : Deed + " as " + E.Later.Element;
}

/// Only what is sure to happen is put as a fact.
Remark collisionOf(const Evidence &E, const SourceSpan &Where) {
  const std::string Given = E.Given.empty() ? "" : ", when " + E.Given;
  if (E.isFact())
    return {.Kind = RemarkKind::Collision,
            .Where = Where,
            .Arguments = {E.Earlier.Iteration, firstDeed(E), E.Later.Iteration,
                          secondDeed(E), Given}};
  const std::string Condition =
      E.Meets ? "the first " + firstDeed(E) + " and the second " + secondDeed(E)
              : E.Earlier.Text + " in the first is where " + E.Later.Text +
                    " is in the second";
  return {
      .Kind = RemarkKind::PossibleCollision,
      .Where = Where,
      .Arguments = {E.Earlier.Iteration, E.Later.Iteration, Condition, Given}};
}

} // namespace

Remarks evidenceFor(const Hindrance &O, const SourceSpan &Where,
                    bool Backward) {
  const bool IsOther = Backward && O.Against;
  const std::optional<Evidence> &Shown = IsOther ? O.ShownAgainst : O.Shown;
  if (!Shown)
    return {};
  const Evidence &E = *Shown;
  const bool IsSure =
      E.isFact() && (E.Given.empty() || (O.IsProven && !IsOther));
  Remark Pair{.Kind = IsSure ? RemarkKind::References
                             : RemarkKind::SuspectReferences,
              .Where = Where,
              .Arguments = {E.Earlier.Text, llvm::utostr(E.Earlier.Line),
                            E.Later.Text, llvm::utostr(E.Later.Line)},
              .Children = {{.Kind = RemarkKind::Distance,
                            .Where = Where,
                            .Arguments = {E.Distance, E.Unit}}}};
  if (E.Distance.empty())
    Pair.Children[0].Arguments = {"unknown", "at compile time"};
  if (!E.Earlier.Iteration.empty() && !E.Later.Iteration.empty())
    Pair.Children.push_back(collisionOf(E, Where));
  return {std::move(Pair)};
}

Remarks refusalsFor(const Hindrance &O, const SourceSpan &Where,
                    Dialect Spelling) {
  using enum RemarkKind;
  const std::string Memory =
      O.Name + (O.IsPointer && Spelling == Dialect::OpenACC ? "->" : "");
  const auto Refusal = [&](RemarkKind Kind,
                           std::vector<std::string> Arguments = {}) {
    return Remark{.Kind = Kind,
                  .Where = Where,
                  .Arguments = std::move(Arguments),
                  .Children =
                      evidenceFor(O, Where, Kind == BackwardDependence)};
  };
  switch (O.Kind) {
  case Hindrance::Scalar:
    return {Refusal(ScalarDependence, {O.Name, llvm::utostr(O.Where.Line)})};
  case Hindrance::StrictOrder:
    return {Refusal(StrictReduction, {O.Name})};
  case Hindrance::NotCountable:
    return {Refusal(NotCountable)};
  case Hindrance::EarlyExit:
    return {Refusal(EarlyExit)};
  case Hindrance::Complex:
    return {Refusal(ComplexDependence, {Memory})};
  case Hindrance::Scratch:
    return {Refusal(NeedsPrivatization, {O.Name}),
            Refusal(CarriedDependence, {Memory})};
  case Hindrance::Carried:
    break;
  }
  Remarks All{Refusal(CarriedDependence, {Memory})};
  if (O.IsBackward)
    All.push_back(Refusal(BackwardDependence, {Memory}));
  return All;
}

} // namespace acccc
