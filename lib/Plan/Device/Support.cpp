#include "Plan/Device/Support.h"

#include "Model/Atomics.h"
#include "Plan/Atomics.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

namespace acccc {
namespace {

bool isOurMaths(llvm::StringRef Callee) {
  static constexpr llvm::StringRef Names[] = {
      "abs",       "labs",           "llabs",         "cabs",
      "cabsf",     "carg",           "cargf",         "isnan",
      "isinf",     "isinf_sign",     "isfinite",      "isnormal",
      "signbit",   "signbitf",       "isless",        "islessequal",
      "isgreater", "isgreaterequal", "islessgreater", "isunordered",
      "runs_on"};
  static constexpr llvm::StringRef OnBits[] = {"popcount", "parity", "clz",
                                               "ctz", "ffs"};
  return llvm::is_contained(Names, Callee) ||
         llvm::is_contained(OnBits, Callee.rtrim('l'));
}

/// Empty if a device can evaluate the node itself.
std::string hostOnlyIn(const Expr &E) {
  const unsigned PartBytes =
      E->Ty.Bytes / (E->Ty.Kind == Type::Complex ? 2 : 1);
  if (E->Ty.isFloating() && PartBytes > DoubleType.Bytes)
    return "long double";
  if (E->Kind == Op::PureCall ||
      (E->Kind == Op::Maths && !isCudaMaths(E->Callee) &&
       !isOurMaths(E->Callee)))
    return "a call to " + E->Callee;
  return {};
}

} // namespace

bool isCudaMaths(const std::string &Callee) {
  static constexpr llvm::StringRef Names[] = {
      "acos",    "acosh",  "asin",      "asinh",     "atan",   "atan2",
      "atanh",   "cbrt",   "ceil",      "copysign",  "cos",    "cosh",
      "erf",     "erfc",   "exp",       "exp10",     "exp2",   "expm1",
      "fabs",    "fdim",   "floor",     "fma",       "fmax",   "fmin",
      "fmod",    "hypot",  "ilogb",     "ldexp",     "lgamma", "llrint",
      "llround", "log",    "log10",     "log1p",     "log2",   "logb",
      "lrint",   "lround", "nearbyint", "nextafter", "pow",    "remainder",
      "rint",    "round",  "scalbln",   "scalbn",    "sin",    "sinh",
      "sqrt",    "tan",    "tanh",      "tgamma",    "trunc"};
  llvm::StringRef Name = Callee;
  return llvm::is_contained(Names, Name) ||
         (Name.consume_back("f") && llvm::is_contained(Names, Name));
}

std::optional<HostOnly> findHostOnly(const LoopFacts &Facts) {
  for (const ArrayCopy &Each : Facts.Copies)
    if (Each.Ty.Kind == Type::Complex &&
        (Each.Combine == Op::Mul || Each.IsOpaque))
      return HostOnly{(Each.IsOpaque ? "a complex reduction into "
                                     : "a complex product into ") +
                          Each.Name,
                      Facts.Loop.Where};
  const VarSet Changing = assignedIn(Facts.Loop);
  HostOnly Found;
  const auto IsIn = [&](const Expr &Operand) {
    return anyNode(Operand, [&](const Expr &E) {
      Found.What = hostOnlyIn(E);
      return !Found.What.empty();
    });
  };
  const bool HasAny = anyStmt(Facts.Loop, [&](const Stmt &S) {
    Found.Where = S.Where.Line != 0 ? S.Where : Facts.Loop.Where;
    if ((isAtomicRead(S) || isAtomicStore(S)) && !suitsDevice(S)) {
      Found.What = "an atomic operation on a complex number, other than a sum";
      return true;
    }
    if (S.Kind != Stmt::Storage ||
        (!mayTrap(S.value()) && !readsAny(S.value(), Changing)))
      return llvm::any_of(S.Operands, IsIn);
    Found.What = "the array " + S.Target->Name + ", whose size varies";
    return true;
  });
  return HasAny ? std::optional(Found) : std::nullopt;
}

} // namespace acccc
