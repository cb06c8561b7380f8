// The views of a recording: see docs/formats.md and docs/profiling.md.
#ifndef ACCCC_RUNTIME_PROFILE_FILES_FORMATS_H
#define ACCCC_RUNTIME_PROFILE_FILES_FORMATS_H

#include "profile/files/Destination.h"
#include "profile/record/Graph.h"
#include "profile/record/Recording.h"

namespace acccc::runtime {

void printProfile(const Recording &Run, TextWriter &Out);
/// Chrome's trace events.
void printTrace(const Recording &Run, const NumberedGraph &Graph,
                TextWriter &Out);
/// For Graphviz.
void printGraph(const Recording &Run, const NumberedGraph &Graph,
                TextWriter &Out);

/// What a reader calls a site: a task's label, or else its function and line.
std::string titleOf(const SiteFigures &Site);

} // namespace acccc::runtime

#endif
