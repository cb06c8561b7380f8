#include "Driver/ClangFlags.h"

#include "clang/Options/Options.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
namespace options = clang::options;

namespace acccc {

ClangFlags::ClangFlags(ArrayRef<std::string> Given)
    : Words(Given),
      Parsed(clang::getDriverOptTable().ParseArgs(
          map_to_vector(Words, [](auto &Word) { return Word.c_str(); }),
          MissingIndex, MissingCount, opt::Visibility(options::ClangOption))) {}

std::size_t ClangFlags::endOfFlags() const {
  if (const opt::Arg *Inputs = Parsed.getLastArg(options::OPT__DASH_DASH))
    return Inputs->getIndex();
  return MissingCount == 0 ? Words.size() : MissingIndex;
}

std::vector<std::string> quietly(std::vector<std::string> Flags) {
  if (!Flags.empty()) {
    Flags.emplace(Flags.begin(), "--start-no-unused-arguments");
    Flags.emplace_back("--end-no-unused-arguments");
  }
  return Flags;
}

} // namespace acccc
