#ifndef ACCCC_FEEDBACK_MINFO_H
#define ACCCC_FEEDBACK_MINFO_H

#include "Feedback/Record.h"
#include "Feedback/Remark.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <map>

namespace acccc {

/// The remarks on one function, or on one instantiation of a template.
struct FunctionFeedback {
  std::string Name;
  Remarks All;
};

/// For each header, the line of the main file that brings it in.
using IncludeLines = std::map<std::string, unsigned>;

RemarkRecord recordOf(const Remark &R, std::string Function = {});

using GroupFilter = llvm::function_ref<bool(RemarkGroup)>;

/// The remarks of the groups that are shown, merged and in order, without the
/// warnings. Children go wherever their parent does.
Remarks arrangeRemarks(const Remarks &All, GroupFilter IsShown,
                       const IncludeLines &Includes);

/// Those, in the layout of PGI's compilers. Empty if there is nothing to say.
std::string renderMinfo(const FunctionFeedback &Function, GroupFilter IsShown,
                        const IncludeLines &Includes);

} // namespace acccc

#endif
