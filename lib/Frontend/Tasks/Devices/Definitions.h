#ifndef ACCCC_FRONTEND_TASKS_DEVICES_DEFINITIONS_H
#define ACCCC_FRONTEND_TASKS_DEVICES_DEFINITIONS_H

#include "Frontend/Tasks/Unit.h"

namespace acccc {

/// Makes room for the code of a region that is a function's whole body. Call it
/// ahead of the edits for regions.
void encloseRegionBodies(TaskUnit &Unit);

/// Tells other files which functions are bodies of regions. With no device in
/// -ta, it takes out the host code instead, so that no CUDA is needed to link.
void writeDefinitions(TaskUnit &Unit);

/// A condition that holds if another file defines F as a body of regions.
std::string isDefinedByRegions(const clang::FunctionDecl &F, TaskUnit &Unit);

} // namespace acccc

#endif
