#ifndef ACCCC_RUNTIME_DATA_DECLARED_H
#define ACCCC_RUNTIME_DATA_DECLARED_H

#include "data/Directive.h"

namespace acccc::runtime {

/// Notes the clauses of a `declare` outside functions, which are for all
/// devices.
void addDeclared(std::vector<DataClause> Clauses, const Site &Where);
/// Carries out those that this device has not seen.
void holdDeclared(Context &On);

} // namespace acccc::runtime

#endif
