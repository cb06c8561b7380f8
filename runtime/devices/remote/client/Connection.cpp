#include "devices/remote/client/Connection.h"

#include "profile/Objects.h"

namespace acccc::runtime::remote {

void Connection::sendModule(const acccc_module &Module) {
  const std::scoped_lock Guard(Lock);
  if (!SentModules.insert(Module.hash).second)
    return;
  const bool IsReal = Offered.wait().Kind == DeviceKind::Nvidia;
  Mail.send(
      Server,
      ModuleImage{Module.hash,
                  {static_cast<const char *>(IsReal ? Module.cuda : Module.sim),
                   IsReal ? Module.cuda_bytes : Module.sim_bytes}});
}

CodeAddress Connection::locate(Address Code) {
  const std::scoped_lock Guard(Lock);
  const auto [Found, IsNew] = Located.try_emplace(Code);
  if (IsNew) {
    const Object Home = objectAt(Code);
    Found->second = {Home.Path, Home.identity(), Code - Home.Base};
  }
  return Found->second;
}

} // namespace acccc::runtime::remote
