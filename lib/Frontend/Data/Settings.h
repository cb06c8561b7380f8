// The directives init, shutdown and set, which are calls of the runtime on
// every target.
#ifndef ACCCC_FRONTEND_DATA_SETTINGS_H
#define ACCCC_FRONTEND_DATA_SETTINGS_H

#include "Frontend/Diagnoser.h"
#include "Frontend/Pragma/Reader.h"

namespace acccc {

class SourceEditor;

/// Checks the directives and puts their calls into the user's text. Gives the
/// text that must precede that.
std::string writeSettings(const PragmaReader &Reader,
                          const clang::ASTContext &Context, Diagnoser &Diags,
                          SourceEditor &Editor);

} // namespace acccc

#endif
