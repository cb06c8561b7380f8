#include "Emit/Cuda.h"

#include "Emit/CStatement.h"

namespace acccc {
namespace {

class KernelPrinter : StatementPrinter {
public:
  KernelPrinter(const Routine &R, Listing &Out)
      : StatementPrinter(R, Flavour::Kernel, Out) {}

  /// Gives the names that it used.
  std::vector<std::string> print() {
    std::vector<std::string> Parameters;
    Parameters.reserve(R.Parameters.size());
    for (const Parameter &Each : R.Parameters)
      Parameters.push_back(Each.IsRestrict
                               ? Text.typeOf(Each.Name) + "__restrict__ " +
                                     Text.name(Each.Name)
                               : Text.declarator(Each.Name));
    std::string Bounds = llvm::itostr(R.Threads);
    if (R.Resident != 0)
      Bounds += ", " + llvm::itostr(R.Resident);
    Out.moveTo(R.Where);
    Out.open("extern \"C\" __global__ void __launch_bounds__(" + Bounds + ") " +
             R.Name + "(" + llvm::join(Parameters, ", ") + ")");
    for (const SharedArray &Each : R.Shared)
      declareBytes(Each.Address, Each.Bytes, "__shared__ __align__(16)");
    statements(R.Body);
    Out.close();
    Out.line("ACCCC_EXPORT(" + R.Name + ")");
    return Text.names();
  }

private:
  void hint(const Stmt &Loop) override {
    if (Loop.Vector.Unroll == 0)
      return;
    Out.line("#pragma unroll " + llvm::utostr(Loop.Vector.Unroll));
    Out.moveTo(Loop.Where);
  }

  void reserve(const Stmt &S) override {
    Out.open("");
    declareBytes(S.Target, std::int64_t(S.value()->Value), "__align__(16)");
    statements(S.Body);
    Out.close();
  }

  void special(const Stmt &) override {
    llvm_unreachable("a kernel has no routines or teams");
  }
};

} // namespace

void emitKernels(const Plan &P, std::string &File) {
  for (const Routine &Kernel : P.Kernels) {
    if (File.empty())
      File = "#include <acccc/kernel.cuh>\n";
    Listing Out;
    File += "\n";
    // CUDA's headers bring macros that the user's file may not have had.
    for (const std::string &Name : KernelPrinter(Kernel, Out).print())
      if (llvm::isUpper(Name[0]) ||
          llvm::is_contained({"errno", "linux", "unix", "stdin", "stdout",
                              "stderr", "math_errhandling"},
                             Name))
        File += "#undef " + Name + "\n";
    File += Out.Text;
  }
}

} // namespace acccc
