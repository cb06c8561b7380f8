#include "devices/remote/server/Library.h"

#include "profile/Messages.h"
#include "profile/Objects.h"

#include <dlfcn.h>

namespace acccc::runtime::remote {
namespace {

/// Zero if no loaded object is that build.
Address findLoaded(const CodeAddress &Code) {
  for (const Object &Each : loadedObjects())
    if (Each.hasCodeAt(Each.Base + Code.Offset) &&
        Each.identity() == Code.Identity)
      return Each.Base + Code.Offset;
  return 0;
}

} // namespace

void Library::add(ModuleImage Image, DeviceKind Kind) {
  const std::scoped_lock Guard(Lock);
  const auto [Found, IsNew] = Modules.try_emplace(Image.Hash);
  if (!IsNew)
    return;
  auto &[Bytes, Facts] = Found->second;
  Bytes = std::move(Image.Bytes);
  Facts = {.hash = Image.Hash};
  const bool IsReal = Kind == DeviceKind::Nvidia;
  (IsReal ? Facts.cuda : Facts.sim) = Bytes.data();
  (IsReal ? Facts.cuda_bytes : Facts.sim_bytes) = Bytes.size();
}

const acccc_module *Library::module(unsigned long Hash) {
  const std::scoped_lock Guard(Lock);
  const auto Found = Modules.find(Hash);
  return Found == Modules.end() ? nullptr : &Found->second.Facts;
}

Status Library::resolve(const CodeAddress &Code, Address &Out) {
  std::unique_lock Guard(Lock);
  Out = Resolved[Code];
  if (Out)
    return {};
  // A library's constructors may take long.
  Guard.unlock();
  Out = findLoaded(Code);
  if (!Out && !dlopen(Code.Path.c_str(), RTLD_NOW))
    return {format("the server cannot load the host code: %s", dlerror())};
  Out = findLoaded(Code);
  if (!Out)
    return {format("the server has another build of '%s'",
                   Code.Path.empty() ? "the program" : Code.Path.c_str())};
  Guard.lock();
  Resolved[Code] = Out;
  return {};
}

const Mention &Library::keep(const Mention &Strings) {
  const std::scoped_lock Guard(Lock);
  return *Mentions.insert(Strings).first;
}

} // namespace acccc::runtime::remote
