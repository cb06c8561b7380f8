#ifndef ACCCC_PLAN_THREADS_TEAM_H
#define ACCCC_PLAN_THREADS_TEAM_H

#include "Analysis/Liveness.h"

namespace acccc {

// One team of threads runs a whole fragment. Each thread has its own copy of
// every variable, and between shared loops all copies are equal: each thread
// follows the control flow by itself, and what writes memory is left to one.

/// Code in which the members share a loop. Model is that loop, for estimates.
Stmt sharedLoop(Block Body, Stmt Model);
/// Code for each member that reads only what the next shared loop leaves alone.
Stmt privateReads(Block Body);
bool isShared(const Stmt &S);

/// Turns a block with such parts into code for every member, with barriers.
/// Results are the variables that are read afterwards.
Block spreadOverTeam(Block B, const VarSet &Results, Var Member,
                     VariablePool &Variables);

/// A call of the runtime's function acccc_Name, with Member first.
Expr teamCall(Type Ty, const std::string &Name, Var Member,
              std::vector<Expr> More = {});
Stmt teamEffect(const std::string &Name, Var Member,
                std::vector<Expr> More = {});
Expr isFirstMember(Var Member);

/// Lays variables out in memory, to hand them from one thread to another.
class Parcel {
public:
  explicit Parcel(const VarSet &Contents);

  Expr bytes() const { return index(Bytes); }
  /// Stores all the variables at Address.
  Block pack(const Expr &Address) const;
  Block unpack(const Expr &Address) const;
  /// V as it is stored at Address.
  Expr peek(Var V, const Expr &Address) const;

private:
  std::map<Var, std::int64_t, VarOrder> Offsets;
  std::int64_t Bytes = 0;
};

} // namespace acccc

#endif
