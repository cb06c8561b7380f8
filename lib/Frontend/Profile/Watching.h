#ifndef ACCCC_FRONTEND_PROFILE_WATCHING_H
#define ACCCC_FRONTEND_PROFILE_WATCHING_H

#include "Frontend/Splicer.h"

namespace acccc {

/// Lets a profile see the code of regions that is left as written.
class Watching {
public:
  Watching(const Options &Opts, const DirectiveIndex &Index, Splicer &Calls)
      : Opts(Opts), Index(Index), Calls(Calls) {}

  /// After the region's own calls have been added.
  void addRegion(SurveyedFunction &Function, const SurveyedRegion &Region,
                 LoweredRegion &Lowered);
  /// After those of all regions, so that no count stands in the way of another
  /// instantiation's plan. Gives the generated code.
  std::string finish();

private:
  struct Count {
    SurveyedFunction *Function;
    const SurveyedRegion *Region;
    const clang::Stmt *First;
    const clang::Stmt *Last;
    std::string Call;
  };

  const Options &Opts;
  const DirectiveIndex &Index;
  Splicer &Calls;
  std::vector<Count> Counts;
  std::string Text;
};

} // namespace acccc

#endif
