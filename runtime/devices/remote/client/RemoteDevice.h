#ifndef ACCCC_RUNTIME_DEVICES_REMOTE_CLIENT_REMOTEDEVICE_H
#define ACCCC_RUNTIME_DEVICES_REMOTE_CLIENT_REMOTEDEVICE_H

#include "devices/remote/client/Connection.h"
#include "devices/remote/client/Ledger.h"
#include "devices/remote/client/Reservations.h"
#include "devices/remote/wire/Port.h"

namespace acccc::runtime::remote {

/// A device of a server, as a client sees it.
class RemoteDevice final : public Device {
public:
  RemoteDevice(Connection &Link, unsigned Number)
      : Link(Link), Own{Link.Server, Number},
        Work(Link.Mail, Link.Server, Number) {}

  DeviceFacts facts() override;
  std::size_t freeBytes() override;
  Status allocate(std::size_t Bytes, DeviceAddress &Out) override;
  void release(DeviceAddress Start) override { tell(Release{Start, false}); }
  void markInUse(DeviceAddress Start, std::size_t Bytes, bool IsInUse,
                 Queue Where) override {
    tell(Mark{Start, Bytes, IsInUse}, Where);
  }
  bool owns(std::uintptr_t At) override {
    return Reservations::get().ownerOf(At) == Own;
  }

  Event copy(const Copy &What, Queue Where) override;
  Event launch(Launch What, Queue Where) override;
  void order(Queue Where, Event Awaited) override {
    Work.order(Where, Awaited);
  }
  Status wait(Event Awaited) override { return Work.wait(Awaited); }
  bool hasPassed(Event Awaited) override { return Work.hasPassed(Awaited); }

  void whenDone(Queue Where, const Completion &Done) override {
    Work.whenDone(Where, Done);
  }
  bool reaches(Device & /*Source*/) override { return true; }
  /// From a device of the client's own, it returns when the bytes have left.
  Event copyFrom(Device &Source, const Copy &What, Queue Where) override;
  void call(const HostCall &What, Queue Where) override;

  /// Copies to a device of the client's own, and waits for that.
  Status copyTo(Device &Target, const Copy &What, Queue Where);

private:
  void tell(Content Request, Queue Where = 0);
  Event fetch(Seat Source, const Copy &What, Queue Where);
  Event upload(const Copy &What, Queue Where);
  Event download(const Copy &What, Queue Where);
  bool isAwaited(Range HostBytes);
  Event refuse(const Copy &What, const std::string &Why, Queue Where);

  Connection &Link;
  const Seat Own;
  Ledger Work;
  std::mutex AwaitedLock;
  /// The host's bytes that downloads have yet to write.
  std::list<Range> Awaited;
};

} // namespace acccc::runtime::remote

#endif
