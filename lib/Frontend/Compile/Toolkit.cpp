#include "Frontend/Compile/Toolkit.h"

#include "Frontend/Compile/Tools.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace acccc {
namespace {

/// The nvcc on the PATH may be a link into its Toolkit.
std::string rootOnPath() {
  const ErrorOr<std::string> Found = sys::findProgramByName("nvcc");
  SmallString<128> Real;
  if (!Found || sys::fs::real_path(*Found, Real))
    return "";
  return sys::path::parent_path(sys::path::parent_path(Real)).str();
}

std::vector<std::string> usualRoots() {
  return {sys::Process::GetEnv("CUDA_HOME").value_or(""),
          sys::Process::GetEnv("CUDA_PATH").value_or(""), rootOnPath(),
          "/usr/local/cuda"};
}

} // namespace

Expected<Toolkit> Toolkit::find(StringRef Given) {
  for (const std::string &Root :
       Given.empty() ? usualRoots() : std::vector{Given.str()})
    if (!Root.empty() && sys::fs::can_execute(Toolkit(Root).nvcc()))
      return Toolkit(Root);
  if (!Given.empty())
    return createStringError("the CUDA Toolkit was not found: there is no '" +
                             Toolkit(Given).nvcc() + "'");
  return createStringError("the CUDA Toolkit was not found: put nvcc on the "
                           "PATH, set CUDA_HOME, or give '--cuda-path='");
}

std::string Toolkit::libraryDirectory() const {
  // It becomes a run path, so it must be absolute.
  SmallString<128> Path;
  for (const char *Name : {"/lib64", "/lib"})
    if (!sys::fs::real_path(Root + Name, Path))
      return Path.str().str();
  return Root;
}

Expected<std::set<unsigned>> Toolkit::architectures() const {
  Expected<std::string> List = runTool({nvcc(), "--list-gpu-code"});
  if (!List)
    return List.takeError();
  std::set<unsigned> Numbers;
  for (StringRef Line : split(*List, '\n'))
    if (unsigned Number = 0;
        Line.consume_front("sm_") && to_integer(Line, Number, 10))
      Numbers.insert(Number);
  return Numbers;
}

Expected<std::string> Toolkit::release() const {
  Expected<std::string> Text = runTool({nvcc(), "--version"});
  if (!Text)
    return Text;
  return StringRef(*Text).split("release ").second.split(',').first.str();
}

} // namespace acccc
