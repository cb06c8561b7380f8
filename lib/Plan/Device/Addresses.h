#ifndef ACCCC_PLAN_DEVICE_ADDRESSES_H
#define ACCCC_PLAN_DEVICE_ADDRESSES_H

#include "Plan/Device/Offloading.h"

namespace acccc {

/// Takes a kernel's accesses to the device. Its variables, and the memory that
/// it reads, go on holding host addresses: only a load or store displaces one.
class Addresses {
public:
  /// Loop's accesses are distinguished.
  Addresses(const Stmt &Loop, unsigned Fail, Offloading &O);

  /// The loop as it was given.
  const Stmt &written() const { return Written; }
  const Footprint &footprint() const { return Used; }
  /// The one section of Base, if that is exact and only read.
  const UsedSection *onlyRead(const Expr &Base) const;
  /// The variable that an access goes through, if it is one.
  Var carrierOf(const Reference *Source) const;

  /// Base as the kernel's parameter.
  Var onDevice(const Expr &Base);
  /// Has the host evaluate E, as it is where the loop starts.
  Expr invariant(const Expr &E, const std::string &Name);
  /// Sends the accesses through Carrier to Copy. Unless the array itself is
  /// still needed, it does not move.
  void redirect(Var Carrier, Var Copy, bool IsStillNeeded);
  /// The kernel reads by way of Base only what it has written.
  void dropReads(const Expr &Base);
  /// It also makes accesses that the loop would skip, within the loop's bounds.
  void needWhole() { IsWhole = true; }
  /// Displaces Body's accesses.
  void relocate(Block &Body);
  /// The parameters that stand for these variables.
  VarSet onDevice(const VarSet &Carriers) const;

  /// Host code that puts the sections on the device and sets the parameters,
  /// or leaves to Fail. Inspect plans an inspection.
  Block place(llvm::function_ref<Block(const Block &)> Inspect);

private:
  Expr displace(const Expr &Address, const Reference *Source);
  Stmt use(const UsedSection &Section) const;

  Offloading &O;
  Stmt Written;
  unsigned Fail;
  VarSet Changing;
  Footprint Used;
  std::vector<std::pair<Expr, Var>> Bases;
  std::vector<std::pair<Expr, Var>> Invariants;
  std::map<Var, Var, VarOrder> Redirected;
  Var Table = nullptr;
  bool IsWhole = false;
};

} // namespace acccc

#endif
