#include "Frontend/Tasks/Devices/Pointers.h"

#include "Frontend/Tasks/TaskText.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using llvm::formatv;

namespace acccc {
namespace {

/// An object with more is a table, and each would take a statement.
constexpr size_t MostPointers = 256;

/// Lists the pointers in an object. Members may be private, so it goes by their
/// offsets.
class SlotFinder {
public:
  explicit SlotFinder(const ASTContext &Context) : Context(Context) {}

  void add(QualType Ty, CharUnits Offset, const std::string &Name) {
    if (Ty->isMemberFunctionPointerType())
      HasCode = true;
    else if (Ty->isPointerOrReferenceType())
      Slots.emplace_back(Offset, Name);
    else if (const auto *Array = Context.getAsConstantArrayType(Ty))
      addElements(*Array, Offset, Name);
    else if (const RecordDecl *Record = Ty->getAsRecordDecl())
      addMembers(*Record, Offset, Name);
  }

  std::vector<std::pair<CharUnits, std::string>> Slots;
  bool HasCode = false;
  bool IsComplete = true;

private:
  void addElements(const ConstantArrayType &Array, CharUnits Offset,
                   const std::string &Name) {
    const QualType Element = Array.getElementType();
    for (std::int64_t At = 0; At < Array.getSExtSize() && IsComplete; ++At) {
      const size_t Before = Slots.size();
      add(Element, Offset + Context.getTypeSizeInChars(Element) * At,
          formatv("{0}[{1}]", Name, At));
      if (Slots.size() == Before)
        return;
      IsComplete &= Slots.size() <= MostPointers;
    }
  }

  void addMembers(const RecordDecl &Record, CharUnits Offset,
                  const std::string &Name) {
    const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Record);
    const size_t Before = Slots.size();
    for (const FieldDecl *Field : Record.fields())
      add(Field->getType(),
          Offset + Context.toCharUnitsFromBits(std::int64_t(
                       Layout.getFieldOffset(Field->getFieldIndex()))),
          Field->getIdentifier() ? Name + "." + Field->getName().str() : Name);
    if (const auto *Class = dyn_cast<CXXRecordDecl>(&Record))
      for (const CXXBaseSpecifier &Base : Class->bases())
        add(Base.getType(),
            Offset +
                Layout.getBaseClassOffset(Base.getType()->getAsCXXRecordDecl()),
            Name);
    // Nothing says which member of a union has a value.
    if (Record.isUnion() && Slots.size() != Before) {
      Slots.resize(Before);
      IsComplete = false;
    }
  }

  const ASTContext &Context;
};

} // namespace

bool travelsAsBytes(QualType Ty, const ASTContext &Context) {
  return !Ty->isIncompleteType() && !Ty->isVariableArrayType() &&
         Ty.isTriviallyCopyableType(Context) &&
         Ty.isTriviallyCopyConstructibleType(Context);
}

std::string PointerPlan::carry(const std::string &Address, StringRef Shown) {
  const std::string Name = formatv("acccc_carried{0}", Carried.size());
  Carried.push_back(Name);
  Outside += formatv("void *{0} = (void *){1}; ", Name, Address);
  Inside += formatv("{0} = acccc_task_pointer({0}, {1}); ", Name,
                    stringLiteral(Shown));
  return Name;
}

bool PointerPlan::translate(const ValueDecl &V, const std::string &Name) {
  const ASTContext &Context = V.getASTContext();
  const QualType Ty = V.getType().getNonReferenceType();
  if (!travelsAsBytes(Ty, Context)) {
    keepLocal("its copy of '" + Name + "' " +
              (Ty->isVariableArrayType() ? "has a variable length"
                                         : "is not trivially copyable"));
    return false;
  }
  SlotFinder Found(Context);
  Found.add(Ty, CharUnits::Zero(), Name);
  if (Found.HasCode)
    keepLocal("'" + Name + "' holds the address of a member function");
  if (!Found.IsComplete)
    keepLocal("'" + Name + "' holds pointers in a union, or too many");
  const auto *Variable = dyn_cast<VarDecl>(&V);
  const bool HasNoAddress = Variable && Ty->isPointerType() &&
                            Variable->getStorageClass() == SC_Register &&
                            !Context.getLangOpts().CPlusPlus;
  for (const auto &[Offset, Shown] : Found.Slots)
    if (HasNoAddress)
      Inside += formatv("__typeof__({0}) acccc_for_{0} = acccc_task_pointer("
                        "{0}, \"{0}\"), {0} = acccc_for_{0}; ",
                        Name);
    else
      Translations +=
          formatv("acccc_task_translate(__builtin_addressof({0}), {1}, {2}); ",
                  Name, Offset.getQuantity(), stringLiteral(Shown));
  return Found.IsComplete;
}

void PointerPlan::keepLocal(const Twine &Why) {
  if (WhyLocal.empty())
    WhyLocal = Why.str();
}

void PointerPlan::lose(const TaskAccess &Item, const Twine &Advice) {
  if (Lost)
    return;
  Lost = &Item;
  Complaint = ("host code cannot get the device address of '" + Item.Text +
               "'; " + Advice)
                  .str();
}

} // namespace acccc
