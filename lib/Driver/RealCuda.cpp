#include "Driver/RealCuda.h"

#include "Frontend/Compile/Nvcc.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/VersionTuple.h"

using namespace llvm;

namespace acccc {
namespace {

using Words = std::vector<std::string>;

/// Since CUDA 13, other files cannot by default name a template's kernels, nor
/// other shared objects any kernel. The options came with 12.8.
bool hidesKernels(const Toolkit &Installed) {
  VersionTuple Release;
  return !Release.tryParse(
             expectedToOptional(Installed.release()).value_or("")) &&
         Release >= VersionTuple(12, 8);
}

} // namespace

Error compileWithNvcc(const Toolkit &Installed, Words Flags, StringRef Source,
                      StringRef Object, const DeviceOptions &Device) {
  // Number 161 is the warning of an unknown pragma, such as a task's.
  append_values(Flags, "--diag-suppress=161", "-c", "--compiler-options",
                Device.Fuses ? "-fPIC" : "-fPIC,-ffp-contract=off");
  if (hidesKernels(Installed))
    append_values(Flags, "--static-global-template-stub=false",
                  "--device-entity-has-hidden-visibility=false");
  append_range(Flags, nvccFlags(Device));
  const std::set<unsigned> Numbers = architecturesOf(Device);
  for (const unsigned Number : Numbers)
    Flags.push_back(formatv(
        Number == *Numbers.rbegin()
            ? "--generate-code=arch=compute_{0},code=[sm_{0},compute_{0}]"
            : "--generate-code=arch=compute_{0},code=sm_{0}",
        Number));
  Expected<std::string> Printed = runNvcc(Installed, Flags, Source, Object);
  if (!Printed)
    return Printed.takeError();
  errs() << *Printed;
  return Error::success();
}

Words realCudaArguments(const Toolkit &Installed, StringRef Source,
                        const DeviceOptions &Device) {
  Words Arguments = {"-xcuda",
                     Source.str(),
                     "--cuda-path=" + Installed.root(),
                     "-Qunused-arguments",
                     "-idirafter",
                     Installed.includeDirectory() + "/cccl",
                     "-fPIC"};
  const std::set<unsigned> Numbers = architecturesOf(Device);
  for (const unsigned Number : Numbers)
    Arguments.push_back("--cuda-gpu-arch=sm_" + utostr(Number));
  const std::pair<bool, Words> Choices[] = {
      {true, {"--cuda-include-ptx=sm_" + utostr(*Numbers.rbegin())}},
      {Device.FastMath, {"-fgpu-approx-transcendentals"}},
      {!Device.Fuses, {"-ffp-contract=off", "-Xcuda-ptxas", "--fmad=false"}},
      {Device.FlushesToZero || Device.FastMath,
       {"-fgpu-flush-denormals-to-zero"}},
      {Device.Debug, {"-g", "--cuda-noopt-device-debug"}},
      {Device.LineInfo && !Device.Debug, {"-gline-tables-only"}},
      {Device.PrintsResources, {"-Xcuda-ptxas", "--verbose"}},
      {Device.MaxRegisters != 0,
       {"-Xcuda-ptxas", "--maxrregcount=" + utostr(Device.MaxRegisters)}}};
  for (const auto &[IsWanted, Flags] : Choices)
    if (IsWanted)
      append_range(Arguments, Flags);
  return Arguments;
}

} // namespace acccc
