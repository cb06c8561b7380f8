#include "Passes/DebugTypes.h"

#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/Regex.h"

#include <map>

using namespace llvm;

namespace acccc {
namespace {

/// By the names in generated code. Null where that type is best left alone.
using Types = StringMap<DIType *>;

/// What the emitter makes of `this`, which is a keyword there too.
constexpr StringLiteral ThisName = "v_this";
/// Among the operands of a DILocalVariable.
constexpr unsigned NameOperand = 1, TypeOperand = 3;

bool hasTag(const DIType *Type, std::initializer_list<dwarf::Tag> Tags) {
  return Type && is_contained(Tags, Type->getTag());
}

DIType *unqualified(DIType *Type) {
  while (hasTag(Type, {dwarf::DW_TAG_typedef, dwarf::DW_TAG_const_type,
                       dwarf::DW_TAG_volatile_type, dwarf::DW_TAG_atomic_type,
                       dwarf::DW_TAG_restrict_type}))
    Type = cast<DIDerivedType>(Type)->getBaseType();
  return Type;
}

bool isPointer(DIType *Type) {
  return hasTag(unqualified(Type), {dwarf::DW_TAG_pointer_type});
}

/// The lengths of such an array are in the frame of the user's function.
bool hasVariableLength(DIType *Type) {
  if (const auto *Derived = dyn_cast_or_null<DIDerivedType>(Type))
    return hasVariableLength(Derived->getBaseType());
  if (!hasTag(Type, {dwarf::DW_TAG_array_type}))
    return false;
  const auto *Array = cast<DICompositeType>(Type);
  const auto Varies = [](const DINode *Dimension) {
    const auto *Range = dyn_cast<DISubrange>(Dimension);
    const auto *Count =
        Range ? dyn_cast_if_present<ConstantInt *>(Range->getCount()) : nullptr;
    return !Count || Count->isNegative();
  };
  return any_of(Array->getElements(), Varies) ||
         hasVariableLength(Array->getBaseType());
}

/// Generated code has a pointer's value, and the address of anything else.
DIType *asGenerated(DIType *Type, Module &M) {
  if (!Type || hasVariableLength(Type))
    return nullptr;
  if (isPointer(Type))
    return Type;
  if (hasTag(unqualified(Type), {dwarf::DW_TAG_reference_type,
                                 dwarf::DW_TAG_rvalue_reference_type}))
    Type = cast<DIDerivedType>(unqualified(Type))->getBaseType();
  // One name may stand for the address of a scalar, and also for its value.
  if (!isa_and_present<DICompositeType>(unqualified(Type)))
    return nullptr;
  return DIBuilder(M).createReferenceType(
      dwarf::DW_TAG_reference_type, Type,
      M.getDataLayout().getPointerSizeInBits());
}

SetVector<DILocalVariable *> variablesOf(Function &F) {
  SetVector<DILocalVariable *> All;
  for (const Instruction &Each : instructions(F))
    for (const DbgVariableRecord &Record :
         filterDbgVars(Each.getDbgRecordRange()))
      All.insert(Record.getVariable());
  return All;
}

bool encloses(const DIScope *Outer, const DIScope *Inner) {
  if (const auto *Local = dyn_cast<DILocalScope>(Outer))
    Outer = Local->getNonLexicalBlockFileScope();
  while (Inner && Inner != Outer)
    Inner = Inner->getScope();
  return Inner != nullptr;
}

/// The variables that are visible at the call of a region's entry, and those of
/// the loops as written, which are the other branch of the call's statement.
Types typesAround(CallBase &Call) {
  Module &M = *Call.getModule();
  const DILocation &Place = *Call.getDebugLoc();
  Types Found;
  const auto AddUnlessAmbiguous = [&](const DIVariable &Variable) {
    DIType *Type = asGenerated(Variable.getType(), M);
    DIType *&Entry = Found.try_emplace(Variable.getName(), Type).first->second;
    if (Entry != Type)
      Entry = nullptr;
  };
  for (const DIGlobalVariableExpression *Global :
       Call.getFunction()->getSubprogram()->getUnit()->getGlobalVariables())
    if (!isa_and_present<DILocalScope>(Global->getVariable()->getScope()) ||
        encloses(Global->getVariable()->getScope(), Place.getScope()))
      AddUnlessAmbiguous(*Global->getVariable());
  // In the order of their declarations, so the innermost comes last.
  for (const DILocalVariable *Local : variablesOf(*Call.getFunction())) {
    if (encloses(Local->getScope(), Place.getScope())) {
      if (Local->isParameter() || Local->getLine() <= Place.getLine())
        Found[Local->isObjectPointer() ? StringRef(ThisName)
                                       : Local->getName()] =
            asGenerated(Local->getType(), M);
    } else if (encloses(Place.getScope(), Local->getScope())) {
      AddUnlessAmbiguous(*Local);
    }
  }
  return Found;
}

/// A pointer that lives in memory is passed by its address.
void dropPointersInMemory(const CallBase &Call, Types &Found) {
  for (const DILocalVariable *Each : variablesOf(*Call.getCalledFunction())) {
    if (!Each->isParameter() || Each->getArg() > Call.arg_size() ||
        !isPointer(Found.lookup(Each->getName())) ||
        Each->getName() == ThisName)
      continue;
    const Value *Argument = Call.getArgOperand(Each->getArg() - 1);
    if (const auto *Frozen = dyn_cast<FreezeInst>(Argument))
      Argument = Frozen->getOperand(0);
    if (!isa<LoadInst, ConstantPointerNull>(Argument))
      Found.erase(Each->getName());
  }
}

void retype(Function &Routine, const Types &Found) {
  for (DILocalVariable *Each : variablesOf(Routine)) {
    DIType *Type = Found.lookup(Each->getName());
    if (!Type || !isPointer(Each->getType()))
      continue;
    Each->replaceOperandWith(TypeOperand, Type);
    if (Each->getName() == ThisName)
      Each->replaceOperandWith(NameOperand,
                               MDString::get(Routine.getContext(), "this"));
  }
}

/// Unlike the runtime's inline functions, it has a line's number in its name.
bool isEntry(const Function &F) {
  static const Regex Name("_[0-9]+_[0-9]+(_[a-z]+)?$");
  return F.hasFnAttribute(Attribute::AlwaysInline) &&
         Name.match(F.getSubprogram()->getName());
}

struct RestoreDebugTypes : PassInfoMixin<RestoreDebugTypes> {
  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    std::multimap<StringRef, Function *> Generated;
    for (Function &F : M)
      if (const DISubprogram *Info = F.getSubprogram();
          Info && F.hasLocalLinkage() && Info->getName().starts_with("acccc_"))
        Generated.emplace(Info->getName(), &F);

    for (const auto &[Name, Entry] : Generated) {
      // The names of an entry's routines start with its own.
      const std::string Prefix = Name.str() + "_";
      auto *Call =
          Entry->hasOneUse() ? dyn_cast<CallBase>(Entry->user_back()) : nullptr;
      if (!isEntry(*Entry) || !Call || Call->getCalledFunction() != Entry ||
          !Call->getDebugLoc())
        continue;
      Types Found = typesAround(*Call);
      dropPointersInMemory(*Call, Found);
      for (auto Each = Generated.lower_bound(Prefix);
           Each != Generated.end() && Each->first.starts_with(Prefix); ++Each)
        retype(*Each->second, Found);
      retype(*Entry, Found);
    }
    return PreservedAnalyses::all();
  }
  static bool isRequired() { return true; }
};

} // namespace

void addDebugTypesPass(PassBuilder &Builder) {
  Builder.registerPipelineStartEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(RestoreDebugTypes());
      });
}

} // namespace acccc
