#ifndef ACCCC_FRONTEND_ROUTINES_DIRECTIVES_H
#define ACCCC_FRONTEND_ROUTINES_DIRECTIVES_H

#include "Frontend/AttachedDirective.h"

namespace clang {
class ASTContext;
class NamedDecl;
} // namespace clang

namespace acccc {

class Diagnoser;
class PragmaReader;
struct Options;

/// Checks each `routine` directive, and ties it to its functions in Index.
void attachRoutines(clang::ASTContext &Context, const PragmaReader &Reader,
                    const Options &Opts, DirectiveIndex &Index,
                    Diagnoser &Diags);

/// The directive of F, or of the template that it comes from; null if none.
const RoutineDirective *routineOf(const clang::FunctionDecl *F,
                                  const DirectiveIndex &Index);

/// The clause that asks for this level, such as `gang(dim:2)`.
std::string nameOfLevel(RoutineDirective::Level Level);
/// The level that a clause of this kind asks for, apart from its `dim`.
std::optional<RoutineDirective::Level> levelOf(ClauseKind Kind);
/// Whether C counts for the target.
bool appliesToTarget(const Directive &D, const Clause &C, const Options &Opts);

/// The linker's name for a function or a variable.
std::string symbolOf(const clang::NamedDecl &D);

} // namespace acccc

#endif
