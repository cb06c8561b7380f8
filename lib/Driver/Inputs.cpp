#include "Driver/Inputs.h"

#include "clang/Driver/Types.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace clang::options;
namespace types = clang::driver::types;

namespace acccc {

Inputs inputsOf(const ClangFlags &Flags, bool IsCxxDriver) {
  Inputs Found;
  StringSet<> Stems;
  // An `-x` flag overrides the extensions of the inputs to come.
  const char *Language = nullptr;
  const auto Note = [&](StringRef Path) {
    Found.All.push_back(Path.str());
    if (Path.ends_with(".cu") && !Language)
      return Found.Cuda.push_back(Path.str());
    const types::ID Type =
        Language ? types::lookupTypeForTypeSpecifier(Language)
                 : types::lookupTypeForExtension(Path.rsplit('.').second);
    // Standard input has no extension.
    if (Path != "-" && !types::isDerivedFromC(Type))
      return;
    const bool IsCxx = types::isCXX(Type) || (IsCxxDriver && !Language);
    (IsCxx ? Found.HasCxx : Found.HasC) = true;
    if (!Stems.insert(sys::path::stem(Path)).second)
      Found.Namesake = Path;
  };
  for (const opt::Arg *Flag : Flags->filtered(OPT_x, OPT_INPUT, OPT__DASH_DASH))
    if (Flag->getOption().matches(OPT_x))
      Language = Flag->containsValue("none") ? nullptr : Flag->getValue();
    else
      for_each(Flag->getValues(), Note);
  return Found;
}

} // namespace acccc
