#ifndef ACCCC_RUNTIME_DATA_WORKSPACE_H
#define ACCCC_RUNTIME_DATA_WORKSPACE_H

#include "data/Pool.h"

#include <list>

namespace acccc::runtime {

/// What launches on one queue need besides the program's data. It outlives a
/// region, so that the next run finds it ready.
class Workspace {
public:
  Workspace(Queues &Work, Pool &Memory, Queue Lane, std::size_t DeviceBytes)
      : Work(Work), Memory(Memory), Lane(Lane),
        MostTables(std::clamp(DeviceBytes >> 16, 1UL, 16UL)) {}
  Workspace(const Workspace &) = delete;
  Workspace &operator=(const Workspace &) = delete;
  ~Workspace();

  DeviceAddress ticket(const Origin &From);
  /// A device copy of Words.
  DeviceAddress table(const Origin &From, std::vector<Address> Words);
  DeviceAddress scratch(const Origin &From, std::size_t Bytes);
  void releaseScratch();

private:
  struct Table {
    std::vector<Address> Words;
    Block Memory;
    Point Uploaded;
  };

  Table upload(const Origin &From, std::vector<Address> Words,
               const char *Name);
  void release(const Table &Old);

  Queues &Work;
  Pool &Memory;
  const Queue Lane;
  /// The kernels of a time loop take turns, each with its own table. A tiny
  /// device keeps fewer.
  const std::size_t MostTables;
  std::optional<Table> Ticket;
  /// The one that was used last is first.
  std::list<Table> Tables;
  std::vector<Block> Scratch;
};

} // namespace acccc::runtime

#endif
