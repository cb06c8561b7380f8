#ifndef ACCCC_FRONTEND_TASKS_DEVICES_ORIGINS_H
#define ACCCC_FRONTEND_TASKS_DEVICES_ORIGINS_H

#include "Frontend/Tasks/Site.h"

namespace acccc {

/// What some data lies at a distance from: `p` for `p[i].x` and `[n](p + k)`,
/// `a` for `a[i][0;n]`, and `m.rows[i]` for `m.rows[i][j]`.
struct Origin {
  /// Null if an item has many, or if a container holds its data.
  const clang::Expr *Start = nullptr;
  /// The origin is the value of Start, and not its address.
  bool IsPointer = false;

  bool isSameAs(const Origin &Other, const clang::ASTContext &Context) const;
};

Origin originOfObject(const clang::Expr *Lvalue);
Origin originOfItem(const TaskSite &Site, const TaskAccess &Item);

/// Code that gives the origin's address once more, in the item's own words.
/// Empty if there is none, or if it might have an effect.
std::string repeatOrigin(const TaskSite &Site, const TaskAccess &Item);

/// The variable that holds the object E, with no pointer between them; or null.
const clang::ValueDecl *holderOf(const clang::Expr *E);

/// The items that a device gets.
std::vector<const TaskAccess *> copiedItems(const TaskSite &Site);

/// Whether regions use the item in the host's memory, as they do a scalar.
bool isHostResident(const TaskSite &Site, const TaskAccess &Item);

} // namespace acccc

#endif
