#ifndef ACCCC_DIRECTIVE_PARSER_H
#define ACCCC_DIRECTIVE_PARSER_H

#include "Directive/Directive.h"

#include <variant>

namespace acccc {

struct SyntaxError {
  /// The token for the caret; one past the last for the end of the line.
  unsigned Token = 0;
  std::string Message;
  /// What the user probably meant to write in place of that token.
  std::string Replacement;
};

/// Parses what follows the sentinel, and checks all that needs no types. With
/// SectionsHaveLengths, a legacy directive's sections are read as OpenACC's.
std::variant<Directive, SyntaxError>
parseDirective(Sentinel Family, std::vector<PragmaToken> Tokens,
               bool SectionsHaveLengths);

} // namespace acccc

#endif
