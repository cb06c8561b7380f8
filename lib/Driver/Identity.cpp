#include "Driver/Identity.h"

#include "Frontend/Compile/Toolkit.h"
#include "Frontend/Compile/Tools.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace acccc {
namespace {

constexpr StringLiteral Help = R"( [options] file...

Compiles C and C++, and runs the loops of `#pragma acc` regions on every core
and vector lane, or on a GPU. Runs `#pragma oss` tasks on cores and GPUs.

  -ta=multicore      threads and vectors (the default)
  -ta=nvidia         CUDA kernels; with ',multicore', chosen at start-up
  -ta=sim            the same kernels, checked on a simulated GPU
  -ta=host           check the directives, and run the loops as written
  -acc, -fopenacc    define _OPENACC; read each section as [start:length]
  --ompss            read `#pragma omp task` and its kin as OmpSs
  -fcilkplus         accept array notation, as in a[0:n] = b[0:n] + 1
  -gpu=options       ccNN, nofma, fastmath, lineinfo, ptxinfo, keep, time, ...
  -cuda, -cudalib=   link the CUDA runtime, and CUDA's libraries
  --cuda-path=DIR    where the CUDA Toolkit is
  -Minfo[=kinds]     say what was done to each loop: all, par, vect, loop, ...
  -Mneginfo          say what stood in the way
  -Mconcur           treat every outermost loop nest as a region
  -Msafeptr          assume that different pointers never overlap
  -Kieee             keep floating-point results bit for bit
  -tp=cpu            the processor to compile for
  --disable=LIST     turn off loop transformations: all, interchange, expansion,
                     splitting, fusion, shrinking, tiling, time-tiling,
                     wavefronts, register-tiling, outer-vectors, streaming,
                     prefetching
  --tile-size=N      allow at most N iterations along a side of a tile
  -opt-prefetch[=N]  insert prefetches into loops, from 0 (none) to 4
  -opt-prefetch-distance=N1[,N2]
                     vector iterations ahead, into the second and first cache
  --emit=DIR         write the generated sources to DIR, and stop
  --print-plan       print the plan for each region
  --autocompare      check each region against its sequential version
  --ignore-cost      use threads however little work there is
  --solver-budget=N  limit the dependence analysis of a loop nest to N steps
  -V, --version      print the version and the targets

Other flags are as for Clang, or for pgcc and nvc, such as -fast, -mp and -c99.
The default is -O2 -march=native. 'man acccc' has the rest.
A program uses ACC_NUM_CORES threads, or else every core.
)";

std::string describe(const Toolkit &Installed) {
  const std::string Release =
      expectedToOptional(Installed.release()).value_or("");
  return (Release.empty() ? "" : Release + ", ") + "in " + Installed.root();
}

} // namespace

bool namesCxxDriver(StringRef Name) {
  return Name.contains("++") || Name == "pgCC" || Name == "pgcpp";
}

bool namesPGIDriver(StringRef Name) {
  return is_contained({"pgcc", "pgc++", "pgCC", "pgcpp", "nvc", "nvc++"}, Name);
}

void printHelp(StringRef Name, raw_ostream &Out) {
  Out << "Usage: " << Name << Help;
}

void printVersion(StringRef Name, StringRef CudaPath, raw_ostream &Out) {
  // A script that finds PGI's banner would give flags and count on extensions
  // that we lack, so the first line has our own name in any case.
  if (namesPGIDriver(Name))
    Out << Name << " (acccc) " ACCCC_VERSION "\n";
  else
    Out << "acccc " ACCCC_VERSION "\n";
  const auto Installed = expectedToOptional(Toolkit::find(CudaPath));
  const bool HasMpi =
      sys::fs::exists(installationRoot() + "/lib/libacccc-remote.so");
  Out << "Built-in targets: multicore, nvidia, sim, host\n"
      << "CUDA Toolkit: "
      << (Installed ? describe(*Installed) : "not found; -ta=nvidia needs it")
      << "\nRemote devices: "
      << (HasMpi ? "through MPI" : "none; acccc was built without MPI") << "\n";
  Out.flush();
}

} // namespace acccc
