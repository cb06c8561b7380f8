#include "Frontend/Topology.h"

#include "llvm/Support/Process.h"

#include <hwloc.h>

#include <algorithm>
#include <cstdlib>

namespace acccc {
namespace {

/// hwloc's plugins look for GPUs and displays, and take longer to load than all
/// the rest. Only the environment can keep them out.
bool initWithoutPlugins(hwloc_topology_t &Topology) {
  constexpr const char *Name = "HWLOC_PLUGINS_PATH";
  const std::optional<std::string> Before = llvm::sys::Process::GetEnv(Name);
  setenv(Name, "/dev/null", /*replace=*/1);
  const bool IsReady = hwloc_topology_init(&Topology) == 0;
  if (Before)
    setenv(Name, Before->c_str(), /*replace=*/1);
  else
    unsetenv(Name);
  return IsReady;
}

/// The first core's share of its cache of this level, or 0.
std::int64_t bytesForOneCore(hwloc_topology_t Topology,
                             hwloc_obj_type_t Level) {
  const hwloc_obj *Cache = hwloc_get_obj_by_type(Topology, Level, 0);
  if (!Cache)
    return 0;
  const int Sharers = hwloc_get_nbobjs_inside_cpuset_by_type(
      Topology, Cache->cpuset, HWLOC_OBJ_CORE);
  return static_cast<std::int64_t>(Cache->attr->cache.size) /
         std::max(Sharers, 1);
}

std::int64_t bytesInAll(hwloc_topology_t Topology, hwloc_obj_type_t Level) {
  std::int64_t Bytes = 0;
  for (const hwloc_obj *Cache = hwloc_get_obj_by_type(Topology, Level, 0);
       Cache; Cache = Cache->next_cousin)
    Bytes += static_cast<std::int64_t>(Cache->attr->cache.size);
  return Bytes;
}

template <typename T> void setIfKnown(T &Field, std::int64_t Value) {
  if (Value > 0)
    Field = static_cast<T>(Value);
}

void copyFigures(hwloc_topology_t Topology, Machine &M) {
  setIfKnown(M.Cores, hwloc_get_nbobjs_by_type(Topology, HWLOC_OBJ_CORE));
  setIfKnown(M.Level1Bytes, bytesForOneCore(Topology, HWLOC_OBJ_L1CACHE));
  setIfKnown(M.Level2Bytes, bytesForOneCore(Topology, HWLOC_OBJ_L2CACHE));
  // Some machines have no third level.
  setIfKnown(M.Level3Bytes, bytesInAll(Topology, HWLOC_OBJ_L2CACHE));
  setIfKnown(M.Level3Bytes, bytesInAll(Topology, HWLOC_OBJ_L3CACHE));
  if (const hwloc_obj *First =
          hwloc_get_obj_by_type(Topology, HWLOC_OBJ_L1CACHE, 0))
    setIfKnown(M.LineBytes, First->attr->cache.linesize);
}

} // namespace

void readTopology(Machine &M) {
  hwloc_topology_t Topology = nullptr;
  if (!initWithoutPlugins(Topology))
    return;
  hwloc_topology_set_io_types_filter(Topology, HWLOC_TYPE_FILTER_KEEP_NONE);
  // Else hwloc moves this thread to each core in turn, to ask it.
  hwloc_topology_set_flags(Topology, HWLOC_TOPOLOGY_FLAG_DONT_CHANGE_BINDING);
  if (hwloc_topology_load(Topology) == 0)
    copyFigures(Topology, M);
  hwloc_topology_destroy(Topology);
}

} // namespace acccc
