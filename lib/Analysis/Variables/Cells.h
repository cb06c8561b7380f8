#ifndef ACCCC_ANALYSIS_VARIABLES_CELLS_H
#define ACCCC_ANALYSIS_VARIABLES_CELLS_H

#include "Analysis/Variables/Induction.h"

namespace acccc {

/// Memory at an address that is the same throughout a nest, such as a global,
/// `g->rows` or `*sum`. A variable can stand for it, and so be a bound, a base
/// or a reduction, if no other access of the nest touches it.
struct Cell {
  Var Name;
  /// May read the cells that come before this one.
  Expr Address;
  std::shared_ptr<const Reference> Source;
  bool IsWritten = false;
  /// For a cell that the nest does not read before writing: whether it wrote.
  Var Touched = nullptr;
  /// For a cell that the nest only updates atomically: the operator. Name then
  /// gathers the updates, which one atomic update applies afterwards.
  std::optional<Op> Gathers;
};

/// Cells are told apart by their first reference.
using CellSet = std::set<const Reference *>;

/// Puts a variable in place of each cell of Nest that is written or discrete.
/// One with atomic accesses must only be updated, and be of a type that
/// MayGather accepts.
std::vector<Cell> promoteCells(Block &Nest, const CellSet &Excluded,
                               VariablePool &Variables,
                               llvm::function_ref<bool(Type)> MayGather = {});

UnsureValues unsureOf(const std::vector<Cell> &Cells, const VarSet &Reassigned);

/// The code around a nest with promoted cells.
struct CellTraffic {
  /// Loads a cell only if the nest would.
  Block Loads;
  /// Stores a cell only if the nest would.
  Block Stores;
  /// Cells for which there is no such code. The rest is then of no use.
  CellSet Unreachable;
  /// For a cell, the loads that decide whether it is loaded. They are made
  /// before the nest's stores, so none of those may reach them.
  std::multimap<const Reference *, const Reference *> Deciders;
};

/// Nest's loops are counted. The flags of the variables in Reassigned no longer
/// hold.
CellTraffic moveCells(const Block &Nest, const std::vector<Cell> &Cells,
                      const VarSet &Reassigned, VariablePool &Variables);

/// Whether so many bytes at Address can be read, whatever the program does.
bool isAlwaysReadable(const Expr &Address, Wide Bytes,
                      const VarSet &Reassigned);

/// Whether X and Y are one value; a NaN is itself, and 0.0 is not -0.0.
Expr sameBits(const Expr &X, const Expr &Y);

} // namespace acccc

#endif
