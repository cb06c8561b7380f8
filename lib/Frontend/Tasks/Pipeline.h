#ifndef ACCCC_FRONTEND_TASKS_PIPELINE_H
#define ACCCC_FRONTEND_TASKS_PIPELINE_H

#include "Frontend/Tasks/Unit.h"

namespace acccc {

/// Finds and checks the OmpSs directives of a file, and decides what each task
/// accesses and captures.
void analyseTasks(TaskUnit &Unit);

/// Puts their code into the text. Call it after the edits for regions, and only
/// if there was no error.
void writeTasks(TaskUnit &Unit);

} // namespace acccc

#endif
