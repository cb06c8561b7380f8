#ifndef ACCCC_FRONTEND_ADVICE_ADVISER_H
#define ACCCC_FRONTEND_ADVICE_ADVISER_H

#include "Frontend/Pragma/Survey.h"

namespace acccc {

namespace advice {
struct Advising;
} // namespace advice

/// Gives remarks their fix-its, and adds the remarks that take a look at the
/// text around the regions.
class Adviser {
public:
  Adviser(clang::ASTContext &Context, const DirectiveIndex &Index,
          const Options &Opts);
  ~Adviser();

  /// Call once the region's fragments are planned.
  void addRegion(const SurveyedFunction &Function, const RegionSite &Site,
                 LoweredRegion Lowered);
  /// May add functions that have no directive, but call those that do.
  void advise(std::vector<SurveyedFunction> &Functions,
              const PragmaReader &Reader);

private:
  std::unique_ptr<advice::Advising> Unit;
};

} // namespace acccc

#endif
