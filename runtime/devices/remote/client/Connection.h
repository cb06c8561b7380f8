#ifndef ACCCC_RUNTIME_DEVICES_REMOTE_CLIENT_CONNECTION_H
#define ACCCC_RUNTIME_DEVICES_REMOTE_CLIENT_CONNECTION_H

#include "devices/remote/wire/Post.h"

namespace acccc::runtime::remote {

/// A client's dealings with one server, which all that server's devices share.
struct Connection {
  Post &Mail;
  int Server;
  Later<Offer> Offered;
  Later<Goodbye> Closed;

  /// Does nothing after the first time.
  void sendModule(const acccc_module &Module);
  CodeAddress locate(Address Code);

  std::mutex Lock;
  std::set<unsigned long> SentModules;
  std::map<Address, CodeAddress> Located;
};

} // namespace acccc::runtime::remote

#endif
