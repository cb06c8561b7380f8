// The part of remote devices that is in libacccc.so, and needs no MPI.

#include "devices/remote/start/Job.h"

#include "profile/Messages.h"
#include "profile/Watchers.h"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <filesystem>
#include <sched.h>
#include <unistd.h>

namespace acccc::runtime::remote {
namespace {

/// Empty if the variable is not set.
std::optional<int> countFrom(const char *Name) {
  const char *Text = std::getenv(Name);
  if (!Text || !*Text)
    return std::nullopt;
  const char *End = Text + std::strlen(Text);
  int Count = 0;
  const auto [Stop, Error] = std::from_chars(Text, End, Count);
  if (Error != std::errc() || Stop != End || Count < 0)
    fail(format("%s=%s is not a number from 0 up", Name, Text));
  return Count;
}

int serverCount() { return countFrom("ACCCC_SERVERS").value_or(0); }

bool isAnySet(std::initializer_list<const char *> Names) {
  return std::ranges::any_of(
      Names, [](const char *Name) { return std::getenv(Name) != nullptr; });
}

/// Unasked, mpirun confines each rank to one core or socket. That suits neither
/// a server, whose messages would wait for its kernels, nor a lone client,
/// which is to use the whole machine. It runs before the cores are counted.
__attribute__((constructor(101))) void undoDefaultBinding() {
  if (serverCount() == 0 || !isAnySet({"OMPI_MCA_orte_bound_at_launch"}) ||
      isAnySet({"OMPI_MCA_hwloc_base_binding_policy",
                "OMPI_MCA_hwloc_base_cpu_list", "OMPI_MCA_hwloc_base_cpu_set",
                "OMPI_MCA_rmaps_base_mapping_policy",
                "OMPI_MCA_rmaps_rank_file_path", "OMPI_MCA_orte_rankfile"}))
    return;
  const int Clients =
      countFrom("OMPI_COMM_WORLD_SIZE").value_or(0) - serverCount();
  cpu_set_t OfLauncher;
  if ((Clients == 1 || countFrom("OMPI_COMM_WORLD_RANK") >= Clients) &&
      sched_getaffinity(getppid(), sizeof OfLauncher, &OfLauncher) == 0)
    sched_setaffinity(0, sizeof OfLauncher, &OfLauncher);
}

Job *join(int Servers) {
  const std::string Asked = format("ACCCC_SERVERS is %d, but ", Servers);
  if (!dlsym(RTLD_DEFAULT, "__wrap___libc_start_main"))
    fail(Asked + "the program was not linked by acccc, so its servers would "
                 "run main");
  if (!isAnySet({"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK"}))
    fail(Asked + format("the program is no rank of an MPI job; start it with "
                        "'mpirun -n %ld' or more",
                        Servers + 1L));
  Dl_info Own = {};
  dladdr(reinterpret_cast<void *>(&join), &Own);
  const std::filesystem::path Path =
      std::filesystem::path(Own.dli_fname)
          .replace_filename("libacccc-remote" ACCCC_SO);
  if (access(Path.c_str(), F_OK) != 0)
    fail(Asked + "acccc was built without MPI; install Open MPI, and build "
                 "acccc again");
  void *Library = dlopen(Path.c_str(), RTLD_NOW | RTLD_GLOBAL);
  void *Join = Library ? dlsym(Library, "acccc_remote_join") : nullptr;
  if (!Join)
    fail(Asked + "MPI cannot be loaded: " + dlerror());
  return reinterpret_cast<decltype(&acccc_remote_join)>(Join)(Servers);
}

Status findOwnDevices(DeviceKind Kind, std::optional<int> Most, Devices &Out) {
  if (Most == 0)
    return {"ACCCC_LOCAL_DEVICES is 0"};
  Status Result = Kind == DeviceKind::Nvidia ? findCudaDevices(Out)
                                             : findSimulatedDevices(Out);
  if (Most && *Most < std::ssize(Out))
    Out.resize(*Most);
  return Result;
}

} // namespace

Job *job() {
  static Job *const Only = serverCount() > 0 ? join(serverCount()) : nullptr;
  return Only;
}

Status findDevices(DeviceKind Kind, Devices &Out) {
  if (job() && job()->isServer())
    return findOwnDevices(Kind, std::nullopt, Out);
  Status Own = findOwnDevices(Kind, countFrom("ACCCC_LOCAL_DEVICES"), Out);
  if (!job())
    return Own;
  const Status Served = job()->addDevices(Kind, Out);
  return {Out.empty() ? Own.Message + ", and " + Served.Message : ""};
}

} // namespace acccc::runtime::remote

void acccc_remote_start() {
  auto *Joined = acccc::runtime::remote::job();
  if (!Joined || !Joined->isServer())
    return;
  // Its work is in its clients' profiles.
  acccc::runtime::stopWatching(acccc::runtime::ByRecorder);
  Joined->serve();
}
