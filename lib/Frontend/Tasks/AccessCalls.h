#ifndef ACCCC_FRONTEND_TASKS_ACCESSCALLS_H
#define ACCCC_FRONTEND_TASKS_ACCESSCALLS_H

#include "Frontend/Tasks/Site.h"

namespace acccc {

/// The `acccc_task *` that is being made, in generated code.
constexpr llvm::StringLiteral NewTask = "acccc_new";

/// One block that gives NewTask this access of Site, and evaluates each operand
/// once. It needs siteDeclaration() in scope. With a Part, the name of an
/// `acccc_reduction_part`, a reduction is to have a private copy and the block
/// fills that in.
std::string accessCall(const TaskSite &Site, const TaskAccess &Access,
                       llvm::StringRef Part = "");

} // namespace acccc

#endif
