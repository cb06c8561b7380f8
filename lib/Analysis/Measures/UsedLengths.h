#ifndef ACCCC_ANALYSIS_MEASURES_USEDLENGTHS_H
#define ACCCC_ANALYSIS_MEASURES_USEDLENGTHS_H

#include "Analysis/Addresses/Polynomial.h"
#include "Model/Fragment.h"

namespace acccc {

/// How far from their starts some fragments reach into arrays, as advice for a
/// clause. Arrays and variables go by name, and sizes are taken as positive.
class UsedLengths {
public:
  void add(Fragment &F);

  struct Length {
    /// A C expression, and the variables in it.
    std::string Text;
    std::vector<std::string> Variables;
  };
  /// A number of elements that serves for each of Arrays.
  std::optional<Length> lengthOf(const std::vector<std::string> &Arrays,
                                 Wide ElementBytes) const;

private:
  /// The symbols of Ends number these.
  std::vector<std::string> Names;
  /// The first byte beyond each access; nothing for one that cannot be told.
  std::multimap<std::string, std::optional<Polynomial>> Ends;
};

} // namespace acccc

#endif
