#ifndef ACCCC_FEEDBACK_FIXIT_H
#define ACCCC_FEEDBACK_FIXIT_H

#include "Model/SourceSpan.h"

namespace acccc {

/// Puts Text in place of what stands from Start up to, and without, the end.
/// Columns count bytes, from 1.
struct FixIt {
  SourceSpan Start;
  unsigned EndLine = 0;
  unsigned EndColumn = 0;
  std::string Text;

  bool operator==(const FixIt &) const = default;
};

} // namespace acccc

#endif
