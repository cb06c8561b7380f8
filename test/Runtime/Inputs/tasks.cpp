// Calls devices as the scheduler of tasks does.
#include "harness.h"

#include "devices/HostCall.h"

#include <acccc/cuda_errors.h>
#include <acccc/sim/cuda/cuda_runtime_api.h>
#include <nanos_cuda.h>

#include <algorithm>
#include <dlfcn.h>
#include <future>
#include <numeric>
#include <utility>

using namespace acccc::runtime;

namespace {

using Bytes = std::vector<Byte>;

bool isSimulated() { return testModule().sim != nullptr; }

Device &device(int Number) {
  static const auto &All = *[] {
    auto *Found = new std::vector<std::unique_ptr<Device>>;
    REQUIRE(!(isSimulated() ? findSimulatedDevices : findCudaDevices)(*Found).failed());
    return Found;
  }();
  return *All.at(Number);
}

Address addressOf(const void *Start) { return reinterpret_cast<Address>(Start); }

DeviceAddress allocate(Device &On, std::size_t Count) {
  DeviceAddress Start = 0;
  REQUIRE(!On.allocate(Count, Start).failed());
  return Start;
}

std::future<Status> completion(Device &On, Queue Where) {
  const auto Told = std::make_shared<std::promise<Status>>();
  On.whenDone(Where, [Told](Status Outcome) { Told->set_value(std::move(Outcome)); });
  return Told->get_future();
}

void finish(Device &On, Queue Where) {
  const Status Outcome = completion(On, Where).get();
  if (Outcome.failed()) {
    std::printf("failed: %s\n", Outcome.Message.c_str());
    std::exit(1);
  }
}

void launch(Device &On, Work What) {
  const auto Raw = std::as_bytes(std::span(&What, 1));
  On.launch({&testModule(), "work", {1, 1, 1}, {1, 1, 1}, 0, {Raw.begin(), Raw.end()}, {"user.c", "f", KernelLine}}, TaskQueue);
}

void call(Device &On, std::function<void()> Body) {
  Closure Code = {.Shared = &Body, .Body = [](int, Closure *Self) {
                    (*static_cast<std::function<void()> *>(Self->Shared))();
                    return 0;
                  }};
  On.call({.Code = &Code, .Where = {"user.c", "f", RegionLine}, .Label = "t"}, TaskQueue);
}

/// Up to one device, through a kernel, across to the other, and down.
void travel(Byte *Host, std::size_t Width, std::size_t Rows, std::size_t Stride) {
  const std::size_t Whole = Rows * Stride;
  std::iota(Host, Host + Whole, 0);
  Bytes Expected(Host, Host + Whole);
  perform(flat(Set, Expected.data(), 0, 5, 77));
  Device &First = device(0), &Second = device(1);
  const DeviceAddress Here = allocate(First, Whole), There = allocate(Second, Whole);
  REQUIRE(First.owns(Here) && !First.owns(There) && Second.reaches(First));
  First.copy({Copy::ToDevice, Here, addressOf(Host), Width, Rows, Stride, Stride}, UploadQueue);
  finish(First, UploadQueue);
  for (std::size_t Row = 0; Row < Rows; ++Row)
    std::fill_n(Host + (Row * Stride), Width, 0);
  launch(First, flat(Set, bytesAt(Here), 0, 5, 77));
  finish(First, TaskQueue);
  Second.copyFrom(First, {Copy::WithinDevice, There, Here, Width, Rows, Width, Stride}, PeerQueue);
  finish(Second, PeerQueue);
  Second.copy({Copy::FromDevice, addressOf(Host), There, Width, Rows, Stride, Width}, DownloadQueue);
  finish(Second, DownloadQueue);
  REQUIRE(std::ranges::equal(Expected, std::span(Host, Whole)));
  First.release(Here);
  Second.release(There);
}

void travelInShapes(Byte *Host) {
  travel(Host, 5 << 20, 1, 5 << 20);
  travel(Host, 24, 100, 40);
  travel(Host, 24, 3, 1 << 17);
}

void copies() { travelInShapes(Bytes(5 << 20).data()); }

void pinned() {
  void *Host = nanos_malloc_pinned_cuda(5 << 20);
  travelInShapes(static_cast<Byte *>(Host));
  nanos_free_pinned_cuda(Host);
}

void order() {
  std::vector<int> Seen;
  for (int Step = 0; Step < 500; ++Step)
    device(0).whenDone(TaskQueue, [&Seen, Step](const Status &) { Seen.push_back(Step); });
  finish(device(0), TaskQueue);
  REQUIRE(Seen.size() == 500 && std::ranges::is_sorted(Seen));
}

/// While one queue is busy, the others and all calls go on.
void responsive() {
  static std::promise<void> Started, Released;
  call(device(0), [] {
    const auto Hold = [](void *) {
      Started.set_value();
      Released.get_future().wait();
    };
    cudaLaunchHostFunc(nanos_get_kernel_execution_stream(), Hold, nullptr);
  });
  std::future<Status> Held = completion(device(0), TaskQueue);
  Started.get_future().wait();
  int Value = 0;
  const DeviceAddress Cell = allocate(device(0), sizeof Value);
  launch(device(0), flat(Set, bytesAt(Cell), 0, 1));
  device(0).copy({Copy::ToDevice, Cell, addressOf(&Value), sizeof Value}, UploadQueue);
  finish(device(0), UploadQueue);
  Released.set_value();
  REQUIRE(!Held.get().failed());
}

void handles() {
  if (!isSimulated() && !std::getenv("NO_CUBLAS"))
    dlopen("libcuda.so.1", RTLD_NOW | RTLD_GLOBAL);
  std::vector<std::pair<void *, void *>> Given;
  for (const int Number : {0, 1, 0})
    call(device(Number), [&] { Given.emplace_back(nanos_get_kernel_execution_stream(), nanos_get_cublas_handle()); });
  REQUIRE(Given[0] == Given[2] && Given[0].first && Given[0].second);
  REQUIRE(Given[0].first != Given[1].first && Given[0].second != Given[1].second);
}

/// What a body leaves in the real CUDA runtime fails its task, and no earlier.
void refusal() {
  static int LastError;
  acccc_watch_cuda_errors([] { return std::exchange(LastError, 0); }, [](int) { return "the launch is refused"; });
  call(device(0), [] {});
  std::future<Status> Earlier = completion(device(0), TaskQueue);
  call(device(0), [] { LastError = 9; });
  REQUIRE(!Earlier.get().failed());
  finish(device(0), TaskQueue);
}

} // namespace

int main(int /*Count*/, char **Arguments) {
  return runCase(Arguments[1], {{"copies", copies}, {"pinned", pinned}, {"order", order}, {"responsive", responsive}, {"handles", handles}, {"refusal", refusal}});
}
