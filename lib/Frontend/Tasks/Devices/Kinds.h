#ifndef ACCCC_FRONTEND_TASKS_DEVICES_KINDS_H
#define ACCCC_FRONTEND_TASKS_DEVICES_KINDS_H

#include "Frontend/Pragma/Reader.h"

namespace acccc {

/// Whether the task may run on "smp", or on "cuda".
bool namesDevice(const Directive &D, llvm::StringRef Device);
/// Whether each dependence is a copy too.
bool copiesDependences(const Directive &D);

/// What the text of a `device(cuda)` body shows it to be.
enum class BodyKind : std::uint8_t {
  /// It touches memory only inside its regions.
  Regions,
  /// All of it must be one region, or some would see the host's stale data.
  OneRegion,
  /// Host code that calls CUDA, or hands its pointers to another file.
  HostCode,
};

BodyKind kindOfBody(const clang::Stmt *Body, const PragmaReader &Reader);
/// Whether Body, or what it visibly calls, names CUDA or a library of it.
bool usesCuda(const clang::Stmt *Body);

/// Whether the statement of this task, or the body of F, is to be one region.
bool becomesRegion(const Marker &Task, const PragmaReader &Reader);
bool becomesRegion(const clang::FunctionDecl &F, const PragmaReader &Reader);

} // namespace acccc

#endif
