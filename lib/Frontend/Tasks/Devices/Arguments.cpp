// How the host code of a function task gets device addresses: by its arguments,
// since the function itself stays as it is.

#include "Frontend/Tasks/Devices/Origins.h"
#include "Frontend/Tasks/Devices/Pointers.h"
#include "Frontend/Tasks/Devices/Versions.h"
#include "Frontend/Tasks/Functions/Signature.h"
#include "Frontend/Tasks/Items.h"
#include "Frontend/Tasks/Uses.h"

#include "clang/AST/ASTContext.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace acccc {
namespace {

class ArgumentPlanner {
public:
  ArgumentPlanner(const TaskSite &Site, const FunctionDecl &Declared,
                  const TaskUnit &Unit)
      : Site(Site), Declared(Declared), Unit(Unit), Items(copiedItems(Site)) {}

  PointerPlan run(const std::set<unsigned> &Temporaries) {
    const auto *Method = dyn_cast<CXXMethodDecl>(&Declared);
    if (Method && !Method->isStatic())
      Plan.keepLocal("it uses 'this'");
    for (const auto &[Position, P] : llvm::enumerate(Declared.parameters())) {
      if (P->isParameterPack()) {
        Plan.keepLocal("it has a pack of parameters");
        break;
      }
      addParameter(Position, Temporaries.contains(Position));
    }
    for (const TaskAccess *Item : Items)
      if (!Served.contains(Item))
        checkOther(*Item);
    return std::move(Plan);
  }

private:
  static bool isParameter(const ValueDecl *V, unsigned Position) {
    const auto *P = dyn_cast_or_null<ParmVarDecl>(V);
    return P && P->getFunctionScopeIndex() == Position;
  }

  /// Those that lie in the parameter, or else behind a pointer in it.
  std::vector<const TaskAccess *> itemsOf(unsigned Position,
                                          bool BehindPointer) const {
    std::vector<const TaskAccess *> Found;
    for (const TaskAccess *Item : Items) {
      const auto [Start, IsPointer] = originOfItem(Site, *Item);
      if (Start && IsPointer == BehindPointer &&
          isParameter(holderOf(Start), Position))
        Found.push_back(Item);
    }
    return Found;
  }

  /// Whether no version can tell a copy of the object from the object.
  bool isOnlyRead(unsigned Position) const {
    const QualType Ty = Site.Function->getParamDecl(Position)->getType();
    return Ty.getNonReferenceType().isConstQualified() ||
           llvm::all_of(Site.Versions, [&](const TaskVersion &Version) {
             const FunctionDecl *Definition = definitionOf(Version, Site);
             return Definition &&
                    !outerUsesIn(Definition->getBody(), Unit.Reader)
                         .lookup(Definition->getParamDecl(Position))
                         .MayChange;
           });
  }

  void addParameter(unsigned Position, bool IsTemporary) {
    const ParmVarDecl &P = *Site.Function->getParamDecl(Position);
    const std::string Name = nameOf(*Declared.getParamDecl(Position));
    const std::vector<const TaskAccess *> Within = itemsOf(Position, false);
    const std::vector<const TaskAccess *> Behind = itemsOf(Position, true);
    const QualType Ty = P.getType().getNonReferenceType();
    bool IsCopy =
        IsTemporary || Site.Captures[Position].Is != TaskCapture::Shared;
    if (!IsCopy && Within.empty() && !Behind.empty() &&
        travelsAsBytes(Ty, Unit.Context) && isOnlyRead(Position)) {
      Plan.CopiedReferences.insert(Position);
      IsCopy = true;
    }
    if (IsCopy) {
      Served.insert_range(Within);
      if (Plan.translate(P, Name))
        Served.insert_range(Behind);
    } else if (Within.empty()) {
      Plan.keepLocal("it shares '" + Name + "' with its creator");
    } else {
      Served.insert_range(Within);
      const std::string Address =
          Plan.carry("__builtin_addressof(" + Name + ")", Name);
      Plan.Inside += llvm::formatv("decltype({0}) {0} = static_cast<decltype("
                                   "{0})>(*(__typeof__({0}) *){1}); ",
                                   Name, Address);
    }
  }

  /// A file that has the body will know whether it uses a global or a member.
  bool isUsedByHostCode(const ValueDecl *V) const {
    return llvm::any_of(Site.Versions, [&](const TaskVersion &Version) {
      const FunctionDecl *Definition = definitionOf(Version, Site);
      return Version.Is == TaskVersion::ByHostCode && Definition &&
             outerUsesIn(Definition->getBody(), Unit.Reader).contains(V);
    });
  }

  void checkOther(const TaskAccess &Item) {
    const Origin From = originOfItem(Site, Item);
    const ValueDecl *Holder = From.Start ? holderOf(From.Start) : nullptr;
    if (Item.Root && !isa<ParmVarDecl>(Item.Root)) {
      if (isUsedByHostCode(Item.Root))
        Plan.lose(Item, "pass '" + Item.Root->getName() +
                            "' to the function as an argument");
    } else if (Holder && Holder->getType()->isReferenceType() &&
               travelsAsBytes(Holder->getType().getNonReferenceType(),
                              Unit.Context)) {
      Plan.lose(Item, "pass '" + Holder->getName() + "' by value");
    } else {
      Plan.lose(Item, "give the function a parameter that points to this data");
    }
  }

  const TaskSite &Site;
  const FunctionDecl &Declared;
  const TaskUnit &Unit;
  std::vector<const TaskAccess *> Items;
  llvm::DenseSet<const TaskAccess *> Served;
  PointerPlan Plan;
};

} // namespace

PointerPlan planArgumentPointers(const TaskSite &Site,
                                 const FunctionDecl &Declared,
                                 const std::set<unsigned> &Temporaries,
                                 const TaskUnit &Unit) {
  return ArgumentPlanner(Site, Declared, Unit).run(Temporaries);
}

} // namespace acccc
