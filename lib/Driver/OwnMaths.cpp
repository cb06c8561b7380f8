#include "Driver/OwnMaths.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace acccc {

Error checkOwnMaths(StringRef Linked) {
  if (!sys::fs::is_regular_file(Linked))
    return Error::success();
  const auto File = expectedToOptional(object::createBinary(Linked));
  const auto *Program =
      File ? dyn_cast<object::ELFObjectFileBase>(File->getBinary()) : nullptr;
  if (!Program)
    return Error::success();
  // libmvec calls the scalar functions, so the linker exports a program's own.
  StringSet<> Defined;
  std::vector<StringRef> Vectorised;
  for (const object::ELFSymbolRef &Symbol :
       Program->getDynamicSymbolIterators()) {
    StringRef Name = expectedToOptional(Symbol.getName()).value_or("");
    if ((expectedToOptional(Symbol.getFlags()).value_or(0) &
         object::SymbolRef::SF_Undefined) == 0)
      Defined.insert(Name);
    else if (Name.consume_front("_ZGV") && Name.substr(1).starts_with("N"))
      Vectorised.push_back(Name.split('_').second);
  }
  for (const StringRef Name : Vectorised)
    if (Defined.contains(Name))
      return createStringError(
          "the program defines its own '" + Name +
          "', but a loop calls the C library's vector version of it; rename "
          "it, or compile with '-fno-builtin-" +
          Name + "'");
  return Error::success();
}

} // namespace acccc
