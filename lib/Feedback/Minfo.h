#ifndef ACCCC_FEEDBACK_MINFO_H
#define ACCCC_FEEDBACK_MINFO_H

#include "Feedback/Remark.h"

#include <map>
#include <set>

namespace acccc {

/// The remarks on one function, or on one instantiation of a template.
struct FunctionFeedback {
  std::string Name;
  Remarks All;
};

/// For each header, the line of the main file that brings it in.
using IncludeLines = std::map<std::string, unsigned>;

/// The remarks of the given groups, in the layout of PGI's compilers. Children
/// go wherever their parent does. Empty if there is nothing to say.
std::string renderMinfo(const FunctionFeedback &Function,
                        const std::set<RemarkGroup> &Groups,
                        const IncludeLines &Includes);

} // namespace acccc

#endif
