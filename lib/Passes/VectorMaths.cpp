#include "Passes/VectorMaths.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/VFABIDemangler.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace acccc {
namespace {

constexpr StringLiteral Prefix = "acccc_vector_";

/// An instruction set of the x86-64 vector function ABI.
struct VectorISA {
  char Letter;
  unsigned Bits;
  StringLiteral Feature;
};

/// Of two with the same width, the better one comes first.
constexpr std::array<VectorISA, 4> VectorISAs = {{{'b', 128, "+sse2"},
                                                  {'d', 256, "+avx2"},
                                                  {'c', 256, "+avx"},
                                                  {'e', 512, "+avx512f"}}};

SmallVector<Function *> mathsFunctions(Module &M) {
  SmallVector<Function *> Result;
  for (Function &F : M)
    if (F.getName().starts_with(Prefix) &&
        F.getReturnType()->isFloatingPointTy())
      Result.push_back(&F);
  return Result;
}

SmallVector<CallInst *> callsOf(Function &F) {
  SmallVector<CallInst *> Calls;
  for (User *Each : F.users())
    if (auto *Call = dyn_cast<CallInst>(Each))
      Calls.push_back(Call);
  return Calls;
}

bool hasFeature(const Function &F, StringRef Feature) {
  return is_contained(
      split(F.getFnAttribute("target-features").getValueAsString(), ','),
      Feature);
}

/// Declares libmvec's form of Scalar, and gives the mapping that names it.
std::string declareVariant(Function &Scalar, const VectorISA &ISA) {
  Type *Element = Scalar.getReturnType();
  const unsigned Lanes = ISA.Bits / Element->getScalarSizeInBits();
  const std::string Shape =
      formatv("N{0}{1}_", Lanes, std::string(Scalar.arg_size(), 'v'));
  const std::string Name = formatv("_ZGV{0}{1}{2}", ISA.Letter, Shape,
                                   Scalar.getName().drop_front(Prefix.size()));
  Module &M = *Scalar.getParent();
  if (!M.getFunction(Name)) {
    Type *Vector = FixedVectorType::get(Element, Lanes);
    const SmallVector<Type *> Parameters(Scalar.arg_size(), Vector);
    Function *Variant =
        Function::Create(FunctionType::get(Vector, Parameters, false),
                         GlobalValue::ExternalLinkage, Name, M);
    Variant->addFnAttrs(
        AttrBuilder(M.getContext(), Scalar.getAttributes().getFnAttrs()));
    appendToCompilerUsed(M, Variant);
  }
  return formatv("_ZGV_LLVM_{0}{1}({2})", Shape, Scalar.getName(), Name);
}

void offerVariants(CallInst &Call, Function &Scalar) {
  SmallVector<std::string> Mappings;
  unsigned Widest = 0;
  for (const VectorISA &ISA : VectorISAs) {
    if (ISA.Bits > Widest && hasFeature(*Call.getFunction(), ISA.Feature)) {
      Mappings.push_back(declareVariant(Scalar, ISA));
      Widest = ISA.Bits;
    }
  }
  VFABI::setVectorVariantNames(&Call, Mappings);
}

struct OfferVectorMaths : PassInfoMixin<OfferVectorMaths> {
  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    const Triple &Target = M.getTargetTriple();
    const SmallVector<Function *> Functions = mathsFunctions(M);
    if (Functions.empty() || Target.getArch() != Triple::x86_64 ||
        !Target.isOSGlibc())
      return PreservedAnalyses::all();
    for (Function *Scalar : Functions) {
      // Lets a call under an `if` run in every lane.
      Scalar->setSpeculatable();
      for (CallInst *Call : callsOf(*Scalar))
        offerVariants(*Call, *Scalar);
    }
    return PreservedAnalyses::none();
  }
};

/// Where LLVM prefers 256-bit vectors it would split a 512-bit argument over
/// two registers, which is not what libmvec expects.
void keepWideArgumentsWhole(Module &M) {
  for (Function &F : M)
    if (F.getName().starts_with("_ZGVe"))
      for (CallInst *Call : callsOf(F))
        AttributeFuncs::updateMinLegalVectorWidthAttr(*Call->getFunction(),
                                                      VectorISAs.back().Bits);
}

void callLibmDirectly(Function &Scalar) {
  Module &M = *Scalar.getParent();
  const StringRef Name = Scalar.getName().drop_front(Prefix.size());
  // The user may have given that name to something else.
  const GlobalValue *Taken = M.getNamedValue(Name);
  if (Taken && (!Taken->isDeclaration() ||
                Taken->getValueType() != Scalar.getFunctionType()))
    return;
  for (CallInst *Call : callsOf(Scalar)) {
    Call->removeFnAttr(VFABI::MappingsAttrName);
    Call->setCalledFunction(M.getOrInsertFunction(
        Name, Scalar.getFunctionType(), Scalar.getAttributes()));
  }
}

struct SettleVectorMaths : PassInfoMixin<SettleVectorMaths> {
  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    const SmallVector<Function *> Functions = mathsFunctions(M);
    if (Functions.empty())
      return PreservedAnalyses::all();
    keepWideArgumentsWhole(M);
    for (Function *Scalar : Functions)
      callLibmDirectly(*Scalar);
    return PreservedAnalyses::none();
  }
};

} // namespace

void addVectorMathsPasses(PassBuilder &Builder) {
  // ThinLTO vectorises in the linker, where the second pass cannot follow.
  Builder.registerOptimizerEarlyEPCallback([](ModulePassManager &Passes,
                                              OptimizationLevel,
                                              ThinOrFullLTOPhase Phase) {
    if (Phase != ThinOrFullLTOPhase::ThinLTOPreLink)
      Passes.addPass(OfferVectorMaths());
  });
  Builder.registerOptimizerLastEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel, ThinOrFullLTOPhase) {
        Passes.addPass(SettleVectorMaths());
      });
}

} // namespace acccc
