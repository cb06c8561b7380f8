#include "Passes/HostAccesses.h"

#include "llvm/Analysis/CaptureTracking.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

#include <acccc/compare.h>

using namespace llvm;

namespace acccc {
namespace {

/// What a function of the library does to the program's memory.
struct Effect {
  enum Class : std::uint8_t { Reads, Writes, Allocates, Frees };
  StringRef Function;
  Class Kind;
  /// The numbers of its arguments. The last two multiply to the bytes.
  int Pointer;
  int Bytes = -1;
  int Count = -1;
};

constexpr Effect Effects[] = {
    {"memcpy", Effect::Reads, 1, 2},
    {"memcpy", Effect::Writes, 0, 2},
    {"memmove", Effect::Reads, 1, 2},
    {"memmove", Effect::Writes, 0, 2},
    {"memset", Effect::Writes, 0, 2},
    {"bzero", Effect::Writes, 0, 1},
    {"memcmp", Effect::Reads, 0, 2},
    {"memcmp", Effect::Reads, 1, 2},
    {"fwrite", Effect::Reads, 0, 1, 2},
    {"fread", Effect::Writes, 0, 1, 2},
    {"write", Effect::Reads, 1, 2},
    {"read", Effect::Writes, 1, 2},
    {"pwrite", Effect::Reads, 1, 2},
    {"pread", Effect::Writes, 1, 2},
    {"qsort", Effect::Reads, 0, 1, 2},
    // std::ostream::write and std::istream::read.
    {"_ZNSo5writeEPKcl", Effect::Reads, 1, 2},
    {"_ZNSi4readEPcl", Effect::Writes, 1, 2},
    {"malloc", Effect::Allocates, -1, 0},
    {"calloc", Effect::Allocates, -1, 0, 1},
    {"realloc", Effect::Allocates, -1, 1},
    {"aligned_alloc", Effect::Allocates, -1, 1},
    {"mmap", Effect::Allocates, -1, 1},
    // The two `operator new`s.
    {"_Znwm", Effect::Allocates, -1, 0},
    {"_Znam", Effect::Allocates, -1, 0},
    {"free", Effect::Frees, 0},
    {"realloc", Effect::Frees, 0},
    {"munmap", Effect::Frees, 0},
};

int kindOf(const Type &Ty) {
  return Ty.isFloatTy() || Ty.isDoubleTy() ? acccc_real
         : Ty.isIntegerTy()                ? acccc_signed
                                           : acccc_bytes;
}

/// Clang cuts off what a path has in common with the working directory.
std::string fileOf(const DILocation &Where) {
  const DICompileUnit *Unit = Where.getScope()->getSubprogram()->getUnit();
  const StringRef Folder = Where.getDirectory();
  return Folder.empty() || !Unit || Folder == Unit->getDirectory()
             ? Where.getFilename().str()
             : (Folder + "/" + Where.getFilename()).str();
}

class Reporter {
public:
  Reporter(Function &F, StringMap<Constant *> &Files)
      : F(F), Layout(F.getDataLayout()), Files(Files), Code(F.getContext()) {}

  void run() {
    SmallVector<Instruction *> All(make_pointer_range(instructions(F)));
    for (Instruction *I : All)
      if (auto *Local = dyn_cast<AllocaInst>(I);
          Local && PointerMayBeCaptured(Local, /*ReturnCaptures=*/true))
        Shared.insert(Local);
    endLives(All);
    for (Instruction *I : All)
      visit(*I);
  }

private:
  /// No directive names a variable whose address is never handed on.
  bool mayBeHeld(const Value *Pointer) const {
    if (!Pointer->getType()->isPointerTy() ||
        Pointer->getType()->getPointerAddressSpace() != 0)
      return false;
    const Value *Object = getUnderlyingObject(Pointer);
    if (const auto *Global = dyn_cast<GlobalVariable>(Object))
      return !Global->isConstant();
    const auto *Local = dyn_cast<AllocaInst>(Object);
    return !Local || Shared.contains(Local);
  }

  void tell(StringRef Name, ArrayRef<Value *> Arguments) {
    SmallVector<Type *> Types;
    for (const Value *Each : Arguments)
      Types.push_back(Each->getType());
    CallInst *Call = Code.CreateCall(
        F.getParent()->getOrInsertFunction(
            ("acccc_host_" + Name).str(),
            FunctionType::get(Code.getVoidTy(), Types, /*isVarArg=*/false)),
        Arguments);
    Call->setDoesNotThrow();
    // So that the user's other variables may stay in registers.
    Call->setMemoryEffects(MemoryEffects::argMemOnly(ModRefInfo::Ref) |
                           MemoryEffects::inaccessibleMemOnly());
  }

  Value *asSize(Value *Bytes) {
    return Code.CreateZExtOrTrunc(Bytes, Code.getInt64Ty());
  }
  Value *sizeOf(Type *Ty) {
    return Code.CreateTypeSize(Code.getInt64Ty(), Layout.getTypeStoreSize(Ty));
  }

  /// Gives false if nothing can go there.
  bool moveAfter(Instruction &I) {
    if (const auto *Call = dyn_cast<CallInst>(&I);
        Call && Call->isMustTailCall())
      return false;
    if (auto *Invoke = dyn_cast<InvokeInst>(&I)) {
      BasicBlock *Next = Invoke->getNormalDest();
      if (!Next->getSinglePredecessor())
        return false;
      Code.SetInsertPoint(Next, Next->getFirstInsertionPt());
    } else if (I.isTerminator()) {
      return false;
    } else {
      Code.SetInsertPoint(I.getNextNode());
    }
    return true;
  }

  void reads(Instruction &I, Value *Pointer, Value *Bytes, int Kind) {
    if (!mayBeHeld(Pointer))
      return;
    const DILocation *Where = I.getDebugLoc();
    const std::string Name =
        Where ? fileOf(*Where) : F.getParent()->getSourceFileName();
    Constant *&File = Files[Name];
    if (!File)
      File = Code.CreateGlobalString(Name);
    tell("reads", {Pointer, asSize(Bytes), Code.getInt32(Kind), File,
                   Code.getInt32(Where ? Where->getLine() : 0)});
  }

  void wrote(Instruction &I, Value *Pointer, Value *Bytes) {
    if (mayBeHeld(Pointer) && moveAfter(I))
      tell("wrote", {Pointer, asSize(Bytes)});
  }

  void apply(CallBase &Call, const Effect &Row) {
    // A function of the user's may have the same name.
    const auto Has = [&](int Number, bool IsPointer) {
      if (Number < 0 || Number >= int(Call.arg_size()))
        return Number < 0;
      const Type *Ty = Call.getArgOperand(Number)->getType();
      return IsPointer ? Ty->isPointerTy() : Ty->isIntegerTy(64);
    };
    if (!Has(Row.Pointer, true) || !Has(Row.Bytes, false) ||
        !Has(Row.Count, false))
      return;
    Code.SetInsertPoint(&Call);
    Value *Pointer = Row.Pointer < 0 ? &Call : Call.getArgOperand(Row.Pointer);
    if (Row.Kind == Effect::Frees)
      return tell("frees", Pointer);
    Value *Bytes = Call.getArgOperand(Row.Bytes);
    if (Row.Count >= 0)
      Bytes = Code.CreateMul(Bytes, Call.getArgOperand(Row.Count));
    if (Row.Kind == Effect::Reads)
      reads(Call, Pointer, Bytes, acccc_bytes);
    else if (Row.Kind == Effect::Writes)
      wrote(Call, Pointer, Bytes);
    else if (mayBeHeld(Pointer) && moveAfter(Call))
      tell("forgets", {Pointer, Bytes});
  }

  void visitCall(CallBase &Call) {
    const Function *Callee = Call.getCalledFunction();
    if (!Callee || !Callee->isDeclaration())
      return;
    const StringRef Name = Callee->getName();
    for (const Effect &Row : Effects)
      if (Row.Function == Name)
        apply(Call, Row);
    // Any `operator delete`, and then std::istream's `operator>>`.
    if (Name.starts_with("_ZdlPv") || Name.starts_with("_ZdaPv"))
      apply(Call, {Name, Effect::Frees, 0});
    if (Name.starts_with("_ZNSirsER") && Call.arg_size() == 2)
      wrote(Call, Call.getArgOperand(1), Code.getInt64(1));
    if (Name.ends_with("scanf"))
      for (Value *Target :
           drop_begin(Call.args(), std::min<std::size_t>(Callee->arg_size(),
                                                         Call.arg_size())))
        wrote(Call, Target, Code.getInt64(1));
  }

  void visit(Instruction &I) {
    if (!isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst, CallBase>(
            I))
      return;
    Code.SetInsertPoint(&I);
    if (auto *Load = dyn_cast<LoadInst>(&I)) {
      reads(I, Load->getPointerOperand(), sizeOf(I.getType()),
            kindOf(*I.getType()));
    } else if (auto *Store = dyn_cast<StoreInst>(&I)) {
      wrote(I, Store->getPointerOperand(),
            sizeOf(Store->getValueOperand()->getType()));
    } else if (auto *Block = dyn_cast<MemIntrinsic>(&I)) {
      if (auto *Copy = dyn_cast<MemTransferInst>(Block))
        reads(I, Copy->getRawSource(), Copy->getLength(), acccc_bytes);
      wrote(I, Block->getRawDest(), Block->getLength());
    } else if (auto *Call = dyn_cast<CallBase>(&I)) {
      visitCall(*Call);
    } else {
      Type *Ty = I.getOperand(1)->getType();
      reads(I, I.getOperand(0), sizeOf(Ty), kindOf(*Ty));
      wrote(I, I.getOperand(0), sizeOf(Ty));
    }
  }

  void forget(AllocaInst &Local, Instruction &Before) {
    Code.SetInsertPoint(&Before);
    tell("forgets", {&Local, Code.CreateMul(sizeOf(Local.getAllocatedType()),
                                            asSize(Local.getArraySize()))});
  }

  /// The stack goes on to code that tells of no store.
  void endLives(ArrayRef<Instruction *> All) {
    const DominatorTree Order(F);
    for (Instruction *I : All) {
      const auto *Marker = dyn_cast<IntrinsicInst>(I);
      const Intrinsic::ID Kind =
          Marker ? Marker->getIntrinsicID() : Intrinsic::not_intrinsic;
      const bool Returns = isa<ReturnInst, ResumeInst>(I) &&
                           !I->getParent()->getTerminatingMustTailCall();
      if (!Returns && Kind != Intrinsic::lifetime_end &&
          Kind != Intrinsic::stackrestore)
        continue;
      for (AllocaInst *Local : Shared) {
        const bool Ends =
            Kind == Intrinsic::lifetime_end ? is_contained(I->operands(), Local)
            : Kind == Intrinsic::stackrestore
                ? !Local->isStaticAlloca()
                : none_of(Local->users(), IsaPred<LifetimeIntrinsic>);
        if (Ends && Order.dominates(Local, I))
          forget(*Local, *I);
      }
    }
  }

  Function &F;
  const DataLayout &Layout;
  StringMap<Constant *> &Files;
  IRBuilder<> Code;
  SmallSetVector<AllocaInst *, 8> Shared;
};

struct ReportHostAccesses : PassInfoMixin<ReportHostAccesses> {
  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    StringMap<Constant *> Files;
    // Generated code is watched by its own sequential run.
    for (Function &F : M)
      if (!F.isDeclaration() && !F.getName().contains("acccc_") &&
          !F.hasFnAttribute(Attribute::Naked) && !F.isPresplitCoroutine())
        Reporter(F, Files).run();
    constexpr int BeforeTheUsers = 101;
    Function *Start =
        createSanitizerCtorAndInitFunctions(M, "acccc_start_following",
                                            "acccc_follow_copies", {}, {})
            .first;
    appendToGlobalCtors(M, Start, BeforeTheUsers);
    return PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }
};

} // namespace

void addHostAccessesPass(PassBuilder &Builder) {
  Builder.registerPipelineStartEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(ReportHostAccesses());
      });
}

} // namespace acccc
