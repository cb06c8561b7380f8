#include "Emit/DebugLines.h"

#include "llvm/ADT/StringExtras.h"

#include <utility>
#include <vector>

namespace acccc {

std::string pinLines(llvm::StringRef Emitted) {
  std::string Text;
  llvm::StringRef File;
  // Whole directives: for the next line, and for the start of each open block.
  std::string Stated;
  std::vector<std::string> Blocks;
  bool IsContinued = false;
  for (const llvm::StringRef Line : llvm::split(Emitted, '\n')) {
    if (llvm::StringRef Rest = Line; Rest.consume_front("#line ")) {
      const auto [Number, Name] = Rest.split(' ');
      if (!Name.empty())
        File = Name;
      Stated = ("#line " + Number + " " + File + "\n").str();
      continue;
    }
    std::string Place = std::exchange(Stated, "");
    if (Place.empty() && !Blocks.empty())
      Place = Blocks.back();
    if (Line.ltrim().starts_with('}') && !Blocks.empty())
      Blocks.pop_back();
    if (Line.ends_with('{') && !Place.empty())
      Blocks.push_back(Place);
    if (!std::exchange(IsContinued, Line.ends_with('\\')))
      Text += Place;
    Text += Line.str() + "\n";
  }
  return Text;
}

} // namespace acccc
