#ifndef ACCCC_FRONTEND_PRAGMA_SURVEYUNIT_H
#define ACCCC_FRONTEND_PRAGMA_SURVEYUNIT_H

#include "Frontend/Pragma/Clauses.h"

namespace acccc {

/// What all of a translation unit's functions share.
struct SurveyUnit {
  const clang::ASTContext &Context;
  const PragmaReader &Reader;
  const Options &Opts;
  DirectiveIndex &Index;
  Diagnoser &Diags;
  Directive::Reading UsualBounds;
};

inline std::string quotedName(const Marker &M) {
  return "'" + M.syntax().Spec->Name.str() + "'";
}

} // namespace acccc

#endif
