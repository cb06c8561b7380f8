#ifndef ACCCC_FRONTEND_EDIT_FILES_H
#define ACCCC_FRONTEND_EDIT_FILES_H

#include "Frontend/Edit/Text.h"
#include "Frontend/Edit/Transcript.h"
#include "Frontend/SourceEditor.h"

namespace acccc {

/// New contents for the main file and each edited header. A header stays where
/// it is, so `#pragma once`, `#include_next` and its neighbours work as before.
std::vector<EditedFile> editInPlace(const clang::Preprocessor &PP,
                                    const Transcript &Log,
                                    SplicesByFile Splices);

/// The edited main file, with the user's headers and the files of -include
/// written into it. Unedited system headers stay as `#include` lines.
std::string flatten(const clang::Preprocessor &PP, const Transcript &Log,
                    SplicesByFile Splices);

} // namespace acccc

#endif
