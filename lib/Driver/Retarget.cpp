#include "Driver/Retarget.h"

#include "Frontend/Compile/Tools.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/NVPTXAddrSpace.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace acccc {
namespace {

/// Empty if the simulated device can run it.
StringRef obstacleIn(const CallBase &Call) {
  if (const auto *Text = dyn_cast<InlineAsm>(Call.getCalledOperand()))
    return Text->getAsmString().empty() ? "" : "inline PTX";
  const StringRef Callee = Call.getCalledOperand()->getName();
  if (Callee == "malloc")
    return "allocation in a kernel";
  return Callee.starts_with("llvm.nvvm.") ? "NVVM's built-in functions" : "";
}

Error checkSupported(const Function &Code) {
  for (const Instruction &Each : instructions(Code)) {
    const auto *Call = dyn_cast<CallBase>(&Each);
    if (!Call || obstacleIn(*Call).empty())
      continue;
    const DILocation *Where = Each.getDebugLoc();
    const std::string Place =
        Where ? formatv("{0}:{1}:{2}: ", Where->getFilename(), Where->getLine(),
                        Where->getColumn())
              : std::string();
    return createStringError(Place + "the simulated device does not support " +
                             obstacleIn(*Call));
  }
  return Error::success();
}

/// The optimiser must leave it in memory, where the runtime poisons it.
GlobalVariable *addShared(Module &Unit, Type *Shape, Align Alignment,
                          const Twine &Name) {
  auto *Made =
      new GlobalVariable(Unit, Shape, false, GlobalValue::InternalLinkage,
                         Constant::getNullValue(Shape), Name);
  Made->setSection("acccc_shared");
  Made->setAlignment(Alignment);
  appendToCompilerUsed(Unit, Made);
  return Made;
}

Type *bytesType(Module &Unit, unsigned Count) {
  return ArrayType::get(Type::getInt8Ty(Unit.getContext()), Count);
}

GlobalVariable *sharedOnHost(Module &Unit, GlobalVariable &Old) {
  constexpr unsigned GapBytes = 256;
  constexpr unsigned MostDynamicBytes = 48 * 1024;
  constexpr StringLiteral Dynamic = "acccc_dynamic_shared";
  // All extern arrays start at one address.
  if (GlobalVariable *Known = Unit.getNamedGlobal(Dynamic);
      Known && Old.isDeclaration())
    return Known;
  addShared(Unit, bytesType(Unit, GapBytes), Align(1), "acccc_gap");
  if (Old.isDeclaration())
    return addShared(Unit, bytesType(Unit, MostDynamicBytes), Align(16),
                     Dynamic);
  GlobalVariable *New =
      addShared(Unit, Old.getValueType(), Old.getAlign().valueOrOne(), "");
  New->takeName(&Old);
  return New;
}

GlobalVariable *globalOnHost(Module &Unit, GlobalVariable &Old) {
  auto *New = new GlobalVariable(
      Unit, Old.getValueType(), Old.isConstant(), Old.getLinkage(),
      Old.hasInitializer() ? Old.getInitializer() : nullptr);
  New->copyAttributesFrom(&Old);
  New->takeName(&Old);
  if (Old.isDeclaration()) {
    // The built-in variables.
    New->setConstant(New->getName().starts_with("acccc_sim_"));
  } else if (Old.isExternallyInitialized()) {
    // The host finds it by name, and may write it.
    New->setLinkage(GlobalValue::ExternalLinkage);
    New->setConstant(false);
    if (Old.getAddressSpace() == NVPTXAS::ADDRESS_SPACE_CONST)
      New->setSection("acccc_constant");
  }
  return New;
}

void flattenAddressSpaces(Module &Unit) {
  SmallVector<GlobalVariable *> Apart;
  for (GlobalVariable &Each : Unit.globals())
    if (Each.getAddressSpace() != NVPTXAS::ADDRESS_SPACE_GENERIC)
      Apart.push_back(&Each);
  for (GlobalVariable *Old : Apart) {
    GlobalVariable *New =
        Old->getAddressSpace() == NVPTXAS::ADDRESS_SPACE_SHARED
            ? sharedOnHost(Unit, *Old)
            : globalOnHost(Unit, *Old);
    Old->replaceAllUsesWith(
        ConstantExpr::getAddrSpaceCast(New, Old->getType()));
    Old->eraseFromParent();
  }
}

/// The hooks see a copy of a float4 as bytes, which need no alignment.
void checkVectorCopies(Function &Code) {
  constexpr Align VectorAlignment = Align::Constant<16>();
  for (Instruction &Each : instructions(Code)) {
    auto *Copy = dyn_cast<MemCpyInst>(&Each);
    if (!Copy)
      continue;
    IRBuilder<> Build(Copy);
    const FunctionCallee Check = Code.getParent()->getOrInsertFunction(
        "acccc_sim_aligned", Build.getVoidTy(), Build.getPtrTy(),
        Build.getInt64Ty());
    for (const unsigned End : {0, 1})
      if (Copy->getParamAlign(End).valueOrOne() >= VectorAlignment &&
          !isa<AllocaInst, Constant>(
              getUnderlyingObject(Copy->getArgOperand(End))))
        Build.CreateCall(Check, {Copy->getArgOperand(End),
                                 Build.getInt64(VectorAlignment.value())});
  }
}

void adaptFunction(Function &Code) {
  for (const StringRef Name :
       {"target-cpu", "target-features", "frame-pointer"})
    Code.removeFnAttr(Name);
  if (Code.isDeclaration())
    return;
  // What the flags of checks.cfg would have put on a function of C++.
  Code.addFnAttr(Attribute::SanitizeThread);
  Code.addFnAttr(Attribute::NoImplicitFloat);
  Code.addFnAttr("probe-stack", "inline-asm");
  checkVectorCopies(Code);
}

void addRecord(Module &Unit, const Twine &Name, Constant *Value) {
  Unit.insertGlobalVariable(new GlobalVariable(
      Value->getType(), true, GlobalValue::ExternalLinkage, Value, Name));
}

/// Adds the function that runs one thread from an argument block.
void exportKernel(Function &Kernel) {
  Module &Unit = *Kernel.getParent();
  const DataLayout &Layout = Unit.getDataLayout();
  Kernel.setCallingConv(CallingConv::C);
  if (const Attribute Bounds = Kernel.getFnAttribute("nvvm.maxntid");
      Bounds.isValid())
    Kernel.setSection(("acccc_bounds_" + Bounds.getValueAsString()).str());

  IRBuilder<> Build(Unit.getContext());
  Function *Enter = Function::Create(
      FunctionType::get(Build.getVoidTy(), Build.getPtrTy(), false),
      GlobalValue::InternalLinkage, "acccc_sim_enter", Unit);
  Build.SetInsertPoint(BasicBlock::Create(Unit.getContext(), "", Enter));
  SmallVector<Value *> Arguments;
  SmallVector<std::uint64_t> Parameters;
  std::uint64_t End = 0;
  for (const Argument &Each : Kernel.args()) {
    const bool IsInMemory = Each.hasByValAttr();
    Type *Shape = IsInMemory ? Each.getParamByValType() : Each.getType();
    const std::uint64_t Offset =
        alignTo(End, IsInMemory ? *Each.getParamAlign()
                                : Layout.getABITypeAlign(Shape));
    End = Offset + Layout.getTypeAllocSize(Shape);
    Parameters.append({Offset, End - Offset});
    Value *Address =
        Build.CreatePtrAdd(Enter->getArg(0), Build.getInt64(Offset));
    Arguments.push_back(IsInMemory ? Address
                                   : Build.CreateLoad(Shape, Address));
  }
  Parameters.append({0, 0});
  CallInst *Call = Build.CreateCall(&Kernel, Arguments);
  Call->setAttributes(
      Kernel.getAttributes().removeFnAttributes(Unit.getContext()));
  Call->setIsNoInline();
  Build.CreateRetVoid();

  addRecord(Unit, "acccc_sim_kernel_" + Kernel.getName(),
            ConstantStruct::getAnon({Enter, &Kernel, Build.getInt64(End)}));
  addRecord(Unit, "acccc_sim_parameters_" + Kernel.getName(),
            ConstantDataArray::get(Unit.getContext(), Parameters));
}

} // namespace

Error retargetToHost(StringRef Bitcode, StringRef Hooks) {
  LLVMContext Context;
  SMDiagnostic Problem;
  const std::unique_ptr<Module> Unit = parseIRFile(Bitcode, Problem, Context);
  if (!Unit)
    return createStringError(Problem.getMessage());
  // Clang lays out CUDA's types as the host does.
  const Triple Host(sys::getProcessTriple());
  Unit->setTargetTriple(Host);
  Unit->setDataLayout(Host.computeDataLayout());
  Unit->setPICLevel(PICLevel::BigPIC);
  constexpr std::uint32_t DwarfVersion = 4;
  Unit->setModuleFlag(Module::Max, "Dwarf Version", DwarfVersion);
  Unit->appendModuleInlineAsm((".include \"" + Hooks + "\"").str());

  flattenAddressSpaces(*Unit);
  for (Function *Code : to_vector(make_pointer_range(Unit->functions()))) {
    if (Error Failure = checkSupported(*Code))
      return Failure;
    adaptFunction(*Code);
    if (Code->getCallingConv() == CallingConv::PTX_Kernel &&
        !Code->isDeclaration())
      exportKernel(*Code);
  }

  std::string Bytes;
  raw_string_ostream Stream(Bytes);
  WriteBitcodeToFile(*Unit, Stream);
  return writeFile(Bitcode, Bytes);
}

} // namespace acccc
