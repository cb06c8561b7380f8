// All that ranks tell each other, but the bytes of large copies. The ranks are
// of one build, so plain structs travel as they are.
#ifndef ACCCC_RUNTIME_DEVICES_REMOTE_WIRE_PROTOCOL_H
#define ACCCC_RUNTIME_DEVICES_REMOTE_WIRE_PROTOCOL_H

#include "cores/Settings.h"
#include "devices/HostCall.h"

#include <tuple>
#include <utility>
#include <variant>

namespace acccc::runtime::remote {

/// Names a question until it has its Answer.
using Ticket = std::uint64_t;

/// The bytes of a copy up to this size travel in the request or its answer.
constexpr std::size_t SmallCopyBytes = 32 << 10;
/// From here on, a queue is the one on which rank `Where - FirstPullQueue`
/// takes a device's bytes for a device of its own.
constexpr Queue FirstPullQueue = TaskQueue - (Queue(1) << 32);

/// A Site that owns its strings, with a variable's name or a task's label.
struct Mention {
  std::string File;
  std::string Function;
  int Line = 0;
  std::string Name;

  static Mention of(const Site &Where, const char *Name = "") {
    return {Where.File, Where.Function, Where.Line, Name};
  }
  auto fields() { return std::tie(File, Function, Line, Name); }
  auto operator<=>(const Mention &) const = default;
};

struct Answer {
  Ticket To = 0;
  std::string Error;
  std::uint8_t IsOutOfMemory = 0;
  std::uint64_t Value = 0;
  /// Of a large copy: the MPI tag of its bytes.
  int Tag = 0;
  std::string Bytes;
  /// Of timed work, by the server's steady clock.
  std::int64_t Start = 0;
  std::int64_t End = 0;

  static Answer of(Ticket To, const Status &Result) {
    return {.To = To,
            .Error = Result.Message,
            .IsOutOfMemory = Result.IsOutOfMemory};
  }
  Status status() const { return {Error, IsOutOfMemory != 0}; }
  auto fields() {
    return std::tie(To, Error, IsOutOfMemory, Value, Tag, Bytes, Start, End);
  }
};

// From a server to a client.

struct OfferedDevice {
  std::string Name;
  std::size_t MemoryBytes = 0;
  std::size_t ResidentThreads = 0;
  auto fields() { return std::tie(Name, MemoryBytes, ResidentThreads); }
};
/// The first message.
struct Offer {
  DeviceKind Kind = DeviceKind::Host;
  std::vector<OfferedDevice> Devices;
  auto fields() { return std::tie(Kind, Devices); }
};
/// An error that belongs to no queue. The client ends the job with it.
struct Failure {
  std::string Text;
  auto fields() { return std::tie(Text); }
};
/// The last message: from a client when it exits, from a server when all have.
struct Goodbye {};

// From a client, about no device.

/// The first message, with what the guards need to know.
struct Greeting {
  std::string Image;
  auto fields() { return std::tie(Image); }
};
/// Comes before the first launch of one of its kernels.
struct ModuleImage {
  unsigned long Hash = 0;
  std::string Bytes;
  auto fields() { return std::tie(Hash, Bytes); }
};

// About a device. These take effect before any later request.

/// The answer's value is the address.
struct Allocate {
  Ticket Reply;
  std::size_t Bytes;
};
struct Release {
  Address Start;
  /// The client cannot use these addresses, so they are not to come again.
  std::uint8_t IsShunned;
};
struct CountFreeBytes {
  Ticket Reply;
};
/// The answer's start is the server's time.
struct ReadClock {
  Ticket Reply;
};
struct Mark {
  Address Start;
  std::size_t Bytes;
  std::uint8_t IsInUse;
};

// Work on a queue.

/// A small copy to the device.
struct Put {
  Rows To;
  Mention About;
  std::string Bytes;
  auto fields() { return std::tie(To, About, Bytes); }
};
/// A small copy from the device. The answer has the bytes.
struct Get {
  Ticket Reply = 0;
  Rows From;
  Mention About;
  auto fields() { return std::tie(Reply, From, About); }
};
/// A large copy. The answer comes when the queue has got there, and the bytes
/// follow it. After those of a download, the receiver answers the ticket in the
/// answer's value, and only then does the queue go on.
struct Stream {
  Ticket Reply = 0;
  std::uint8_t IsUpload = 0;
  Rows OnDevice;
  Mention About;
  auto fields() { return std::tie(Reply, IsUpload, OnDevice, About); }
};
/// A copy from a device of this server or another.
struct Fetch {
  int Server = 0;
  unsigned Source = 0;
  Rows To;
  Address From = 0;
  std::size_t FromStride = 0;
  Mention About;
  auto fields() {
    return std::tie(Server, Source, To, From, FromStride, About);
  }
};
struct RunKernel {
  unsigned long Module = 0;
  std::string Kernel;
  std::array<unsigned, 3> Grid = {};
  std::array<unsigned, 3> Block = {};
  unsigned SharedBytes = 0;
  std::vector<std::byte> Arguments;
  Mention About;
  auto fields() {
    return std::tie(Module, Kernel, Grid, Block, SharedBytes, Arguments, About);
  }
};
/// Code, as any process of the job can find it.
struct CodeAddress {
  std::string Path;
  std::uint64_t Identity = 0;
  Address Offset = 0;
  auto fields() { return std::tie(Path, Identity, Offset); }
  auto operator<=>(const CodeAddress &) const = default;
};
struct RunHostCode {
  CodeAddress Body;
  std::string Bytes;
  /// Where Closure::Shared points within Bytes.
  std::size_t SharedOffset = 0;
  int Version = 0;
  std::vector<Translation> Pointers;
  Mention About;
  auto fields() {
    return std::tie(Body, Bytes, SharedOffset, Version, Pointers, About);
  }
};
/// Later work starts after all that another queue has by now.
struct Follow {
  Queue Awaited;
};
/// The answer comes when the work so far has ended, with its first error.
struct Report {
  Ticket Reply;
};

using Content =
    std::variant<Answer, Offer, Failure, Goodbye, Greeting, ModuleImage,
                 Allocate, Release, CountFreeBytes, Mark, Put, Get, Stream,
                 Fetch, RunKernel, RunHostCode, Follow, Report, ReadClock>;

/// What a request is about.
struct Heading {
  /// The client, whose memory and queues are meant.
  int Owner = 0;
  /// As the server counts.
  unsigned Device = 0;
  Queue Where = 0;
  /// If it is not zero, a copy or a kernel answers this with its times.
  Ticket Times = 0;
};

struct Message {
  Heading Head;
  Content Body;
};

/// Appends to a batch.
void encode(Message What, std::string &Batch);
/// Takes the first message off a batch. Gives false if it is malformed.
bool decode(std::string_view &Batch, Message &Out);

} // namespace acccc::runtime::remote

#endif
