#include "Plan/Device/Addresses.h"

#include "Analysis/Slice.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

Var variableFor(const Expr &E, const std::string &Name,
                std::vector<std::pair<Expr, Var>> &Known,
                VariablePool &Variables) {
  for (const auto &[Value, V] : Known)
    if (same(Value, E))
      return V;
  return Known.emplace_back(E, Variables.add(Name, E->Ty)).second;
}

} // namespace

Addresses::Addresses(const Stmt &Loop, unsigned Fail, Offloading &O)
    : O(O), Written(Loop), Fail(Fail), Changing(assignedIn(Loop)),
      Used(findFootprint(Loop, Fail, O.P.Setting,
                         [&](const Reference &Source, bool IsWritten,
                             const Expr &Low, const Expr &High) {
                           O.Moved.push_back(
                               {{.Source = std::make_shared<Reference>(Source),
                                 .IsWritten = IsWritten},
                                Fail});
                           return O.tell("use",
                                         {integer(AddressType, 0), Low, High,
                                          mannerOf(IsWritten, /*IsLoose=*/true),
                                          text(Source.Name)},
                                         Source.Where);
                         })) {}

const UsedSection *Addresses::onlyRead(const Expr &Base) const {
  const auto HasBase = [&](const UsedSection &S) { return same(S.Base, Base); };
  if (llvm::count_if(Used.Sections, HasBase) != 1)
    return nullptr;
  const UsedSection &Section = *llvm::find_if(Used.Sections, HasBase);
  return Section.IsLoose || Section.IsWritten ? nullptr : &Section;
}

Var Addresses::carrierOf(const Reference *Source) const {
  const auto Found = Used.Bases.find(Source);
  return Found != Used.Bases.end() && Found->second ? Found->second->Name
                                                    : nullptr;
}

Var Addresses::onDevice(const Expr &Base) {
  return variableFor(Base, Base->Name ? Base->Name->Name : "array", Bases,
                     O.P.Variables);
}

VarSet Addresses::onDevice(const VarSet &Carriers) const {
  VarSet Parameters;
  for (const auto &[Base, V] : Bases)
    if (Base->Name && Carriers.contains(Base->Name))
      Parameters.insert(V);
  return Parameters;
}

Expr Addresses::invariant(const Expr &E, const std::string &Name) {
  return E->Kind == Op::Integer
             ? E
             : read(variableFor(E, Name, Invariants, O.P.Variables));
}

void Addresses::redirect(Var Carrier, Var Copy, bool IsStillNeeded) {
  if (Copy)
    Redirected[Carrier] = Copy;
  std::erase_if(Used.Sections, [&](const UsedSection &S) {
    return !IsStillNeeded && isRead(S.Base, Carrier);
  });
  // Not every store reaches the array itself any more.
  for (UsedSection &S : Used.Sections)
    if (isRead(S.Base, Carrier))
      S.Rows = nullptr;
}

void Addresses::dropReads(const Expr &Base) {
  std::erase_if(Used.Sections, [&](const UsedSection &S) {
    return !S.IsWritten && same(S.Base, Base);
  });
}

Expr Addresses::displace(const Expr &Address, const Reference *Source) {
  const auto Found = Used.Bases.find(Source);
  if (Found == Used.Bases.end())
    return Address;
  const Expr &Base = Found->second;
  if (!Base) {
    if (!Table)
      Table = O.P.Variables.add("spans", AddressType);
    return call(Op::Runtime, AddressType, "acccc_translate",
                {read(Table), Address});
  }
  const Expr There = read(Base->Name && Redirected.contains(Base->Name)
                              ? Redirected[Base->Name]
                              : onDevice(Base));
  if (same(rootOf(Address), Base) && !readsAny(Base, Changing))
    return withRoot(Address, There);
  const Expr Here = readsAny(Base, Changing) ? invariant(Base, "start") : Base;
  return advance(
      There,
      binary(Op::Sub, convert(IndexType, Address), convert(IndexType, Here)),
      1);
}

void Addresses::relocate(Block &Body) {
  redirectAccesses(Body, [&](const Expr &Address, Type, const Reference *Source,
                             bool) { return displace(Address, Source); });
}

Stmt Addresses::use(const UsedSection &S) const {
  const Expr Name = text(S.Source->Name);
  const Expr Manner =
      binary(Op::BitOr, mannerOf(S.IsWritten, S.IsLoose),
             integer(IntType, IsWhole && S.IsLoose ? acccc_wholly : 0));
  Stmt Call = S.Rows
                  ? O.tell("overwrite",
                           {S.Base, S.Low, S.RowBytes, S.Stride, S.Rows, Name},
                           S.Source->Where)
                  : O.tell("use", {S.Base, S.Low, S.High, Manner, Name},
                           S.Source->Where);
  return isInteger(S.When, 1) ? Call : ifThen(S.When, only(std::move(Call)));
}

Block Addresses::place(llvm::function_ref<Block(const Block &)> Inspect) {
  Block Code = Used.Bounds;
  Block Uses{O.tell("launch_open")};
  for (const UsedSection &S : Used.Sections) {
    O.Moved.push_back({S, Fail});
    if (IsWhole && S.IsCut)
      Code.push_back(ifThen(binary(Op::And, S.When, S.IsCut), {leave(Fail)}));
    // A base may point into a held neighbour of the array that it leads to.
    if (S.Low && (!S.IsIrregular || !O.P.F.Declared.contains(S.Source->Name))) {
      append(Code, Inspect(S.Inspection));
      Uses.push_back(use(S));
      continue;
    }
    // What a clause has put on the device needs no bounds.
    const Var IsHeld = O.P.Variables.add("is_held", BoolType);
    Code.push_back(assign(IsHeld, O.ask(BoolType, "is_held", {S.Base})));
    Code.push_back(ifThen(unary(Op::Not, read(IsHeld)),
                          S.Low ? Inspect(S.Inspection) : only(leave(Fail))));
    Uses.push_back(
        ifThen(read(IsHeld),
               {O.tell("use_held",
                       {S.Base, mannerOf(S.IsWritten, /*IsLoose=*/false)})},
               S.Low ? only(use(S)) : Block()));
  }
  append(Code, std::move(Uses));
  append(Code, Used.Spans);
  Code.push_back(
      ifThen(unary(Op::Not, O.ask(BoolType, "launch_place")), {leave(Fail)}));
  for (const auto &[Base, V] : Bases)
    Code.push_back(assign(V, O.ask(AddressType, "on_device", {Base})));
  for (const auto &[Value, V] : Invariants)
    Code.push_back(assign(V, Value));
  if (Table)
    Code.push_back(assign(Table, O.ask(AddressType, "span_table")));
  return Code;
}

} // namespace acccc
