#ifndef ACCCC_RUNTIME_DEVICES_REMOTE_SERVER_LIBRARY_H
#define ACCCC_RUNTIME_DEVICES_REMOTE_SERVER_LIBRARY_H

#include "devices/remote/wire/Protocol.h"

#include <mutex>

namespace acccc::runtime::remote {

/// The code and names that requests refer to. All clients share them, and they
/// last as long as the server. Any thread may call it.
class Library {
public:
  void add(ModuleImage Image, DeviceKind Kind);
  /// Null if it was never sent.
  const acccc_module *module(unsigned long Hash);
  /// Loads the code's shared library, if need be.
  Status resolve(const CodeAddress &Code, Address &Out);
  const Mention &keep(const Mention &Strings);

private:
  struct Module {
    std::string Bytes;
    acccc_module Facts;
  };

  std::mutex Lock;
  std::map<unsigned long, Module> Modules;
  std::map<CodeAddress, Address> Resolved;
  std::set<Mention> Mentions;
};

inline Site siteOf(const Mention &Kept) {
  return {Kept.File.c_str(), Kept.Function.c_str(), Kept.Line};
}

} // namespace acccc::runtime::remote

#endif
