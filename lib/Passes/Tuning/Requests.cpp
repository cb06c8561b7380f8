#include "Passes/Tuning/Requests.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace acccc {
namespace {

constexpr StringLiteral Property = "acccc.control";

/// Whether both spell the same path from the same variable.
bool isSamePath(const Value *A, const Value *B) {
  const auto *X = dyn_cast<Instruction>(A);
  const auto *Y = dyn_cast<Instruction>(B);
  return A == B ||
         (X && Y && isa<LoadInst, GetElementPtrInst, CastInst>(X) &&
          X->isSameOperationAs(Y) &&
          all_of(zip(X->operands(), Y->operands()), [](const auto &Pair) {
            return isSamePath(std::get<0>(Pair), std::get<1>(Pair));
          }));
}

/// The pointer that Address is derived from or loaded through, or null. An
/// accessor's result comes from its object.
const Value *stepBack(const Value *Address) {
  if (const auto *Offset = dyn_cast<GEPOperator>(Address))
    return Offset->getPointerOperand();
  if (const auto *Call = dyn_cast<CallBase>(Address))
    return Call->arg_empty() ? nullptr : Call->getArgOperand(0);
  if (!isa<AllocaInst>(Address))
    return getLoadStorePointerOperand(Address);
  // A variable that is set once stands for its value.
  SmallVector<const Value *> Values;
  for (const User *Each : Address->users())
    if (const auto *Store = dyn_cast<StoreInst>(Each);
        Store && Store->getPointerOperand() == Address)
      Values.push_back(Store->getValueOperand());
  return Values.size() == 1 ? Values.front() : nullptr;
}

bool goesThrough(const Value *Address, const Value *Base) {
  SmallPtrSet<const Value *, 8> Seen;
  for (; Address && Address->getType()->isPointerTy() &&
         Seen.insert(Address).second;
       Address = stepBack(Address))
    if (isSamePath(Address, Base))
      return true;
  return false;
}

/// Carries out what is only metadata, and says what that gives.
std::string setHints(const LoopControl &Control, Loop &L) {
  switch (Control.Kind) {
  case LoopControl::NoVector:
    // Unlike a width of 1, this overrides a hint to vectorise.
    addStringMetadataToLoop(&L, "llvm.loop.isvectorized", 1);
    return "the loop stays scalar";
  case LoopControl::NoUnroll:
    addProperty(L, "llvm.loop.unroll.disable");
    addStringMetadataToLoop(&L, "llvm.loop.interleave.count", 1);
    return "the loop is not unrolled";
  case LoopControl::Unroll:
    addProperty(L, "llvm.loop.unroll.enable");
    return "the back end chooses the factor";
  case LoopControl::Jam:
    if (Control.Count != 0)
      addStringMetadataToLoop(&L, "llvm.loop.unroll_and_jam.count",
                              Control.Count);
    else
      addProperty(L, "llvm.loop.unroll_and_jam.enable");
    return {};
  case LoopControl::Unaligned:
    return "no alignment is assumed";
  case LoopControl::NoStream:
    return "stores go through the caches";
  case LoopControl::NoPrefetch:
    return "no prefetches generated";
  case LoopControl::Trips:
    return std::to_string(Control.Count) + " iterations expected";
  default:
    return {};
  }
}

} // namespace

void Requests::read(CallBase &Marker, Loop &L) {
  const auto Number = [&](unsigned At) {
    const auto *Constant = dyn_cast<ConstantInt>(Marker.getArgOperand(At));
    return Constant ? Constant->getSExtValue() : 0;
  };
  const Value *Base = Marker.getArgOperand(4);
  Request &R = All.emplace_back(Request{
      .Control = {.Kind = LoopControl::Request(Number(1)),
                  .Count = Number(2),
                  .Level = int(Number(3)),
                  .Site = unsigned(std::max(Number(0), -1 - Number(0)))},
      .IsGenerated = Number(0) < 0,
      .IsNamed = !isa<ConstantPointerNull>(Base),
      .Group = MDNode::getDistinct(Marker.getContext(), {})});
  ByGroup[R.Group] = &R;
  addProperty(L, Property, R.Group);
  if (const std::string Effect = setHints(R.Control, L); !Effect.empty())
    report(R, ControlOutcome::Followed, Effect);
  else if (Marker.getFunction()->hasOptNone())
    report(R, ControlOutcome::Moot, "no effect without optimisation");
  else // A loop that is jammed loses its properties.
    report(R, ControlOutcome::Moot,
           R.is(LoopControl::Jam) ? "loop unrolled and jammed"
                                  : "the optimiser left no such loop");
  if (!R.isOnAccesses())
    return;
  for (Instruction *I : accessesIn(L))
    if (addressOf(*I) && (!R.IsNamed || goesThrough(addressOf(*I), Base)))
      addToGroup(*I, R.Group);
}

void Requests::readMarkers(Module &M) {
  MapVector<Function *, SmallVector<CallBase *>> Markers;
  Function *Callee = M.getFunction("acccc_control");
  if (!Callee)
    return;
  for (User *Each : Callee->users())
    if (auto *Call = dyn_cast<CallInst>(Each))
      Markers[Call->getFunction()].push_back(Call);
  for (const auto &[F, Calls] : Markers) {
    const DominatorTree Dominators(*F);
    const LoopInfo Loops(Dominators);
    for (CallBase *Marker : reverse(Calls))
      if (Loop *L = Loops.getLoopFor(Marker->getParent()))
        read(*Marker, *L);
    for (CallBase *Marker : Calls) {
      Value *Base = Marker->getArgOperand(4);
      Marker->replaceAllUsesWith(ConstantInt::get(Marker->getType(), 0));
      Marker->eraseFromParent();
      RecursivelyDeleteTriviallyDeadInstructions(Base);
    }
  }
}

SmallVector<Request *> Requests::on(const Loop &L) {
  SmallVector<Request *> Found;
  const MDNode *Properties = All.empty() ? nullptr : L.getLoopID();
  if (Properties)
    for (const MDOperand &Each : drop_begin(Properties->operands()))
      if (const auto *Pair = dyn_cast<MDTuple>(Each);
          Pair && Pair->getNumOperands() == 2 &&
          Pair->getOperand(0).equalsStr(Property))
        if (Request *R = ByGroup.lookup(Pair->getOperand(1)))
          Found.push_back(R);
  return Found;
}

SmallVector<Request *> Requests::on(const Instruction &I) {
  const MDNode *Groups = I.getMetadata(LLVMContext::MD_access_group);
  SmallVector<Request *> Found;
  if (!Groups)
    return Found;
  if (Request *R = ByGroup.lookup(Groups))
    Found.push_back(R);
  for (const MDOperand &Each : Groups->operands())
    if (Request *R = ByGroup.lookup(Each))
      Found.push_back(R);
  return Found;
}

Request *Requests::streamOf(const Instruction &I) {
  // A request that names the array overrules one for all arrays.
  Request *Best = nullptr;
  for (Request *R : on(I))
    if ((R->is(LoopControl::Stream) || R->is(LoopControl::NoStream)) &&
        (!Best || R->IsNamed > Best->IsNamed))
      Best = R;
  return Best && Best->is(LoopControl::Stream) && isa<StoreInst>(I) &&
                 cast<StoreInst>(I).isSimple()
             ? Best
             : nullptr;
}

void Requests::report(const Request &R, ControlOutcome::Fate Result,
                      std::string Text) {
  if (!Outcomes)
    return;
  const auto [Found, IsNew] =
      Outcomes->try_emplace({R.Control.Site, R.IsGenerated});
  if (IsNew || Result > Found->second.Result)
    Found->second = {.Result = Result, .Text = std::move(Text)};
}

Value *addressOf(const Instruction &I) {
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I)) {
    if (Call->getIntrinsicID() == Intrinsic::masked_load)
      return Call->getArgOperand(0);
    if (Call->getIntrinsicID() == Intrinsic::masked_store)
      return Call->getArgOperand(1);
  }
  return const_cast<Value *>(getLoadStorePointerOperand(&I));
}

llvm::Type *typeMovedBy(const Instruction &I) {
  return I.getType()->isVoidTy() && I.getNumOperands() != 0
             ? I.getOperand(0)->getType()
             : I.getType();
}

SmallVector<Instruction *> accessesIn(const Loop &L) {
  SmallVector<Instruction *> Found;
  for (BasicBlock *B : L.blocks())
    for (Instruction &I : *B)
      if (I.mayReadOrWriteMemory())
        Found.push_back(&I);
  return Found;
}

bool hasVectors(const Loop &L) {
  return any_of(L.blocks(), [](const BasicBlock *B) {
    return any_of(*B, [](const Instruction &I) {
      return I.getType()->isVectorTy() ||
             any_of(I.operands(),
                    [](const Use &U) { return U->getType()->isVectorTy(); });
    });
  });
}

void addToGroup(Instruction &I, MDNode *Group) {
  I.setMetadata(
      LLVMContext::MD_access_group,
      uniteAccessGroups(I.getMetadata(LLVMContext::MD_access_group), Group));
}

void addProperty(Loop &L, StringRef Name, ArrayRef<Metadata *> Values) {
  LLVMContext &Context = L.getHeader()->getContext();
  SmallVector<Metadata *> Parts = {MDString::get(Context, Name)};
  append_range(Parts, Values);
  L.setLoopID(makePostTransformationMetadata(Context, L.getLoopID(), {},
                                             {MDNode::get(Context, Parts)}));
}

} // namespace acccc
