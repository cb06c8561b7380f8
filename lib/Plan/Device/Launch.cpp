#include "Plan/Device/Launch.h"

#include "llvm/ADT/StringExtras.h"

namespace acccc {

Block addKernel(Routine Kernel, const VarSet &Restricted, Offloading &O) {
  VariablePool &Variables = O.P.Variables;
  removeDeadCode(Kernel.Body, {});
  const VarSet Read = readIn(Kernel.Body);
  std::erase_if(Kernel.Shared, [&](const SharedArray &Each) {
    return !Read.contains(Each.Address);
  });
  VarSet Inputs = liveBefore(Kernel.Body);
  for (const SharedArray &Each : Kernel.Shared)
    Inputs.erase(Each.Address);

  // A complex value is not aligned to its size, as an argument has to be.
  Block Code;
  for (const Var V : VarSet(Inputs)) {
    if (V->Ty.Kind != Type::Complex)
      continue;
    Inputs.erase(V);
    std::vector<Expr> Parts;
    for (const Op Part : {Op::RealPart, Op::ImagPart}) {
      const Expr Value = unary(Part, read(V));
      const Var Half = Variables.add(V->Name + "_part", Value->Ty);
      Code.push_back(assign(Half, Value));
      Inputs.insert(Half);
      Parts.push_back(read(Half));
    }
    Kernel.Body.insert(Kernel.Body.begin(),
                       assign(V, binary(Op::MakeComplex, Parts[0], Parts[1])));
  }
  for (const Var V : Inputs)
    Kernel.Parameters.push_back(
        {.Name = V, .IsRestrict = Restricted.contains(V)});
  Kernel.Name = O.P.F.Name + "_kernel_" + llvm::utostr(O.Kernels.size() + 1);

  const Parcel Layout(Inputs);
  const Var Arguments = Variables.add("arguments", AddressType);
  append(Code, Layout.pack(read(Arguments)));
  Code.push_back(O.tell("launch",
                        {text(Kernel.Name), read(Arguments), Layout.bytes()},
                        Kernel.Where));
  O.Kernels.push_back(std::move(Kernel));
  return only(storage(Arguments, Layout.bytes(), std::move(Code)));
}

} // namespace acccc
