#ifndef ACCCC_FRONTEND_LITERALS_H
#define ACCCC_FRONTEND_LITERALS_H

#include "Feedback/FixIt.h"

#include "llvm/Support/raw_ostream.h"

namespace acccc {

/// Text as a string literal of C.
inline std::string stringLiteral(llvm::StringRef Text) {
  std::string Literal = "\"";
  llvm::raw_string_ostream(Literal).write_escaped(Text) << '"';
  return Literal;
}

/// The two arguments by which the runtime's calls name a place.
inline std::string placeText(const SourceSpan &Where) {
  return stringLiteral(Where.File) + ", " + std::to_string(Where.Line);
}

} // namespace acccc

#endif
