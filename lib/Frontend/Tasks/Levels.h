#ifndef ACCCC_FRONTEND_TASKS_LEVELS_H
#define ACCCC_FRONTEND_TASKS_LEVELS_H

#include "Frontend/Tasks/Site.h"

namespace acccc {

/// What one step of an item applies to.
enum class ItemLevel : std::uint8_t {
  Shape,
  Array,
  Pointer,
  /// A class whose `operator[]` is known to give neighbouring elements.
  Contiguous,
  /// Any other class with an `operator[]`.
  Indexed,
  Member,
};

ItemLevel levelOf(const Marker &Site, const TaskItem &Item, size_t Step);

/// The first of the last steps, which together are one rectangle of memory. The
/// steps before it take a loop each, if they are sections.
size_t rectangleStart(const Marker &Site, const TaskItem &Item);

/// Whether the last index at this step is known.
bool hasExtent(const Marker &Site, const TaskItem &Item, size_t Step);
/// That which a parameter declares, if it is a constant and Step subscripts it.
std::optional<std::uint64_t> declaredExtent(const Marker &Site,
                                            const TaskItem &Item, size_t Step);

/// An expression of the type of the item's elements. For an item that ends
/// inside its shape, the shaped pointer.
const clang::Expr *dataOf(const Marker &Site, const TaskItem &Item);

} // namespace acccc

#endif
