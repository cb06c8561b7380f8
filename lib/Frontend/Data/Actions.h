// What a data clause has the runtime do with one item.
#ifndef ACCCC_FRONTEND_DATA_ACTIONS_H
#define ACCCC_FRONTEND_DATA_ACTIONS_H

#include "Frontend/Data/Directives.h"

namespace acccc {

/// The last clause of this kind that a `device_type` leaves to the device.
const Clause *clauseForDevice(const Directive &D, ClauseKind Kind);

/// The clause to follow, which may move more or less than the one written.
ClauseKind actionFor(const ClauseItem &Item, const AttachedDirective &A,
                     const DirectiveSetting &Setting,
                     const clang::ASTContext &Context);

/// That action with its flags, as <acccc/directives.h> spells them.
std::string actionCode(ClauseKind Kind, const ClauseItem &Item,
                       const AttachedDirective &A,
                       const DirectiveSetting &Setting);

/// An action as -Minfo shows it, in the directive's dialect.
std::string showAction(ClauseKind Kind, const std::string &Section,
                       const AttachedDirective &A);

} // namespace acccc

#endif
