#ifndef ACCCC_MODEL_LINKING_OPENENDS_H
#define ACCCC_MODEL_LINKING_OPENENDS_H

#include "Model/Simplify.h"

namespace acccc {

/// A call to a routine of another file. It stands in the model as an Invoke,
/// whose Label is its number and whose Target, if any, gets the result. The
/// operands are the object, the place for a result that is a record, and the
/// arguments; of these, references and records go by address.
struct OpenCall {
  std::string Symbol;
  /// For the user.
  std::string Name;
  /// For each operand, the caller's name for what it designates.
  std::vector<std::string> Subjects;
};

/// What joins the model of a region or a routine to those of other files. Such
/// a model is not simplified, since nothing is known of what its calls do.
struct OpenEnds {
  Scaffolding Added;
  std::vector<OpenCall> Calls;
  /// Of the routine, or of the region's entry.
  std::vector<Var> Parameters;
  Var Result = nullptr;
  /// For the address of a variable or function that other files may reach too,
  /// a name that is the same in all of them.
  std::map<Var, std::string, VarOrder> Identities;
  /// For each outer variable of a routine, the function that gives its value.
  std::map<Var, std::string, VarOrder> Getters;
  /// It follows a `bind` clause.
  bool IsBound = false;
  bool IsRoutine = false;
  /// The region is `serial`, so its routines' loops may depend on their order.
  bool IsSerial = false;
  /// If not empty, why the routine has no model.
  std::string Obstacle;
};

} // namespace acccc

#endif
