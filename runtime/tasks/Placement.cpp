#include "tasks/Placement.h"

#include <algorithm>
#include <hwloc.h>
#include <hwloc/glibc-sched.h>

namespace acccc::runtime::tasks {
namespace {

/// One set for each core or hardware thread, whichever there are just so many
/// of. A smaller pool may share the machine with other programs, whose choice
/// it cannot know; a larger one needs the system to balance it.
std::vector<cpu_set_t> findPlaces(hwloc_topology_t Machine, int Threads) {
  std::vector<cpu_set_t> Places;
  for (const hwloc_obj_type_t Unit : {HWLOC_OBJ_CORE, HWLOC_OBJ_PU})
    if (Places.empty() && hwloc_get_nbobjs_by_type(Machine, Unit) == Threads)
      for (int Index = 0; Index < Threads; ++Index)
        hwloc_cpuset_to_glibc_sched_affinity(
            Machine, hwloc_get_obj_by_type(Machine, Unit, Index)->cpuset,
            &Places.emplace_back(), sizeof(cpu_set_t));
  return Places;
}

} // namespace

Placement::Placement(int Threads, int Taken) {
  hwloc_topology_t Machine = nullptr;
  if (hwloc_topology_init(&Machine) != 0)
    return;
  hwloc_topology_set_flags(Machine,
                           HWLOC_TOPOLOGY_FLAG_IS_THISSYSTEM |
                               HWLOC_TOPOLOGY_FLAG_RESTRICT_TO_CPUBINDING |
                               HWLOC_TOPOLOGY_FLAG_DONT_CHANGE_BINDING);
  if (hwloc_topology_load(Machine) == 0)
    Places = findPlaces(Machine, Threads);
  hwloc_topology_destroy(Machine);
  std::ranges::rotate(Places,
                      std::ranges::find_if(Places, [&](const cpu_set_t &Set) {
                        return CPU_ISSET(Taken, &Set);
                      }));
}

void Placement::bind(int Slot) const {
  if (!Places.empty())
    sched_setaffinity(0, sizeof(cpu_set_t), &Places[Slot]);
}

} // namespace acccc::runtime::tasks
