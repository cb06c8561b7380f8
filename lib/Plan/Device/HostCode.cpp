#include "Plan/Device/HostCode.h"

#include "Plan/Device/Kernel.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// Sends each access of the user's through the runtime. What a plan keeps for
/// itself has no Reference.
Block oneByOne(Block B, const Offloading &O) {
  // The place of a store must not be asked for before its value is loaded.
  rewriteStmts(B, [&](Stmt S) {
    if (S.Kind != Stmt::Store || !S.Source || !S.value()->HasLoad)
      return only(std::move(S));
    const Var Value = O.P.Variables.add("value", S.value()->Ty);
    Block Steps{assign(Value, S.value(), S.Where)};
    S.Operands.back() = read(Value);
    Steps.push_back(std::move(S));
    return Steps;
  });
  redirectAccesses(B, [&](const Expr &Address, Type Ty, const Reference *Source,
                          bool IsStore) {
    return Source ? O.ask(AddressType, IsStore ? "host_store" : "host_load",
                          {Address, index(Ty.Bytes)})
                  : Address;
  });
  return B;
}

/// Sets IsDirect to whether Loop may use the host's memory as it is.
Block bringToHost(const Stmt &Loop, Var IsDirect, const Offloading &O) {
  const int Manner = acccc_reads | (hasStore(Loop) ? acccc_writes : 0);
  const Stmt Everything = assign(
      IsDirect, O.ask(BoolType, "host_use_all", {integer(IntType, Manner)}));
  if (Loop.Kind != Stmt::For || Loop.begin()->HasLoad || Loop.end()->HasLoad)
    return {Everything};
  const unsigned Fail = O.P.Variables.newLabel();
  const unsigned Done = O.P.Variables.newLabel();
  Footprint Used = findFootprint(Loop, Fail, O.P.Setting);
  if (!Used.Lost.empty() ||
      llvm::any_of(Used.Sections, [](const UsedSection &S) { return !S.Low; }))
    return {Everything};
  Block Code = std::move(Used.Bounds);
  Code.push_back(assign(IsDirect, boolean(true)));
  for (const UsedSection &S : Used.Sections) {
    const auto At = [&](const Expr &Offset) {
      return binary(Op::Add, convert(IndexType, S.Base), Offset);
    };
    Code.push_back(
        ifThen(binary(Op::And, read(IsDirect), S.When),
               {assign(IsDirect, O.ask(BoolType, "host_use",
                                       {At(S.Low), At(S.High),
                                        mannerOf(S.IsWritten, S.IsLoose)}))}));
  }
  Code.push_back(leave(Done));
  return only(scope(Done, {scope(Fail, std::move(Code)), Everything}));
}

Block reachFromLoop(Stmt Loop, const Offloading &O) {
  const Var IsDirect = O.P.Variables.add("is_direct", BoolType);
  Block Code = bringToHost(Loop, IsDirect, O);
  Block Slow = oneByOne({Loop}, O);
  Code.push_back(
      ifThen(read(IsDirect), only(std::move(Loop)), std::move(Slow)));
  return Code;
}

/// The device's copy of an array must not outlive the array.
void discardAtEnd(Stmt &Storage, const Offloading &O) {
  const Var Bytes = O.P.Variables.add("bytes", IndexType);
  const Stmt Discard = O.tell("discard", {read(Storage.Target), read(Bytes)});
  std::set<unsigned> Inside;
  forEachStmt(Storage.Body, [&](const Stmt &S) {
    if (S.Kind == Stmt::Scope)
      Inside.insert(S.Label);
  });
  rewriteStmts(Storage.Body, [&](Stmt S) {
    return S.Kind == Stmt::Leave && !Inside.contains(S.Label)
               ? Block{Discard, S}
               : only(std::move(S));
  });
  Storage.Body.insert(Storage.Body.begin(),
                      assign(Bytes, convert(IndexType, Storage.value())));
  Storage.Body.push_back(Discard);
}

bool touchesMemory(const Stmt &S) {
  return anyStmt(S, [](const Stmt &Inner) {
    return Inner.Kind == Stmt::Store ||
           llvm::any_of(Inner.Operands,
                        [](const Expr &E) { return E->HasLoad; });
  });
}

} // namespace

Block reachFromHost(Block B, const Offloading &O) {
  Block Code;
  for (Stmt &S : B) {
    const bool Launches = launches(S);
    if (!Launches && S.isLoop() && touchesMemory(S)) {
      // An inspection reads little, and may run while a launch is set up.
      const bool Inspects = anyStmt(
          S, [](const Stmt &Inner) { return Inner.Kind == Stmt::Effect; });
      append(Code, Inspects ? oneByOne(only(std::move(S)), O)
                            : reachFromLoop(std::move(S), O));
      continue;
    }
    if (Launches && S.Kind == Stmt::Storage && S.Target->IsObject)
      discardAtEnd(S, O);
    Block Body = reachFromHost(std::exchange(S.Body, {}), O);
    Block Other = reachFromHost(std::exchange(S.Other, {}), O);
    append(Code, oneByOne(only(std::move(S)), O));
    Code.back().Body = std::move(Body);
    Code.back().Other = std::move(Other);
  }
  return Code;
}

} // namespace acccc
