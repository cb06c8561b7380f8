#include "Driver/KernelSymbols.h"

#include "Frontend/Compile/Tools.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/Object/ObjectFile.h"

using namespace llvm;

namespace acccc {
namespace {

constexpr StringLiteral Prefix = "__device_stub__";

/// Empty if Symbol is no stub's.
std::string kernelNameOf(StringRef Symbol) {
  const auto [Before, After] = Symbol.split(Prefix);
  if (Before.empty())
    return After.str();
  if (After.empty() || !Before.starts_with("_Z"))
    return "";
  std::string Wanted = demangle(Symbol);
  Wanted.erase(Wanted.find(Prefix), Prefix.size());
  // A mangled name follows its length, which may follow a namespace's digits.
  unsigned Length = 0;
  for (size_t Digits = 1; Digits < Before.size() &&
                          !Before.take_back(Digits).getAsInteger(10, Length);
       ++Digits) {
    const std::string Name =
        (Before.drop_back(Digits) + Twine(Length - Prefix.size()) + After)
            .str();
    if (Length > Prefix.size() && demangle(Name) == Wanted)
      return Name;
  }
  return "";
}

/// One line for each stub, with its old and its new name.
Expected<std::string> listStubs(StringRef Object) {
  auto File = object::ObjectFile::createObjectFile(Object);
  if (!File)
    return File.takeError();
  std::string Lines;
  for (const object::SymbolRef &Symbol : File->getBinary()->symbols()) {
    Expected<StringRef> Name = Symbol.getName();
    if (!Name)
      return Name.takeError();
    if (const std::string Kernel = kernelNameOf(*Name); !Kernel.empty())
      Lines += Name->str() + " " + Kernel + "\n";
  }
  return Lines;
}

} // namespace

Error renameKernelStubs(StringRef Object) {
  Expected<std::string> Lines = listStubs(Object);
  if (!Lines || Lines->empty())
    return Lines.takeError();
  Expected<ScratchFile> List = ScratchFile::create("txt");
  if (!List)
    return List.takeError();
  if (Error Failure = writeFile(List->path(), *Lines))
    return Failure;
  return runTool({ACCCC_LLVM_PREFIX "/bin/llvm-objcopy",
                  "--redefine-syms=" + List->path(), Object.str()})
      .takeError();
}

} // namespace acccc
