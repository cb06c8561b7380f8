#include "Frontend/Tasks/Levels.h"

#include "Frontend/Lower/Syntax.h"

using namespace clang;

namespace acccc {
namespace {

const clang::Expr *subjectOf(const Marker &Site, const TaskItem &Item,
                             size_t Step) {
  return Site
      .Operands[Step == 0 ? Item.Base
                          : Item.Steps[Step - 1].Result.value_or(Item.Base)];
}

bool isContiguous(const CXXRecordDecl &Class) {
  return Class.isInStdNamespace() &&
         llvm::is_contained({"vector", "array", "span", "valarray",
                             "basic_string", "basic_string_view", "unique_ptr",
                             "shared_ptr"},
                            Class.getName());
}

bool hasSize(const CXXRecordDecl *Class) {
  return Class && Class->hasDefinition() &&
         Class->hasMemberName(&Class->getASTContext().Idents.get("size"));
}

} // namespace

ItemLevel levelOf(const Marker &Site, const TaskItem &Item, size_t Step) {
  if (Step < Item.Shape.size())
    return ItemLevel::Shape;
  if (Item.Steps[Step].IsMember)
    return ItemLevel::Member;
  const QualType Ty = subjectOf(Site, Item, Step)->getType();
  if (const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl())
    return isContiguous(*Class) ? ItemLevel::Contiguous : ItemLevel::Indexed;
  return Ty->isArrayType() ? ItemLevel::Array : ItemLevel::Pointer;
}

size_t rectangleStart(const Marker &Site, const TaskItem &Item) {
  size_t Start = Item.Steps.size();
  for (; Start != 0; --Start) {
    const ItemLevel Level = levelOf(Site, Item, Start - 1);
    if (Level == ItemLevel::Pointer ||
        (Level == ItemLevel::Contiguous && Start == Item.Steps.size()))
      return Start - 1;
    if (Level != ItemLevel::Shape && Level != ItemLevel::Array)
      break;
  }
  return Start;
}

std::optional<std::uint64_t> declaredExtent(const Marker &Site,
                                            const TaskItem &Item, size_t Step) {
  const auto *Parameter = dyn_cast_or_null<ParmVarDecl>(
      syntax::variableOf(subjectOf(Site, Item, Step)));
  const ConstantArrayType *Declared =
      Parameter ? Parameter->getASTContext().getAsConstantArrayType(
                      Parameter->getOriginalType())
                : nullptr;
  if (!Declared)
    return std::nullopt;
  return Declared->getZExtSize();
}

bool hasExtent(const Marker &Site, const TaskItem &Item, size_t Step) {
  const QualType Ty = subjectOf(Site, Item, Step)->getType();
  return Step < Item.Shape.size() || declaredExtent(Site, Item, Step) ||
         (Ty->isArrayType() && !Ty->isIncompleteArrayType()) ||
         hasSize(Ty->getAsCXXRecordDecl());
}

const clang::Expr *dataOf(const Marker &Site, const TaskItem &Item) {
  return subjectOf(Site, Item, Item.Steps.size());
}

} // namespace acccc
