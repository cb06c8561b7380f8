#ifndef ACCCC_FRONTEND_DATA_SCALARS_H
#define ACCCC_FRONTEND_DATA_SCALARS_H

#include "Frontend/Lower/Region.h"

// A scalar, or an object with no array in it, gets a copy on the device only
// where a program could tell. Otherwise kernels take its value as an argument.
namespace acccc {

/// Whether a clause on such an item goes to the runtime.
bool isScalarFollowed(const ClauseItem &Item, const AttachedDirective &In);

/// Adds those that the directive names to Index.HeldScalars.
void noteHeldScalars(const AttachedDirective &Directive, DirectiveIndex &Index);

/// Whether a region means the device's copy of a variable, if that has one.
bool meansDeviceCopy(const clang::VarDecl *Scalar, const RegionSite &Site,
                     const DirectiveIndex &Index);
/// Whether Use names a global that may be held, and of which the region only
/// reads a firstprivate copy.
bool meansHostValue(const clang::Expr *Use, const RegionSite &Site,
                    const DirectiveIndex &Index);

} // namespace acccc

#endif
