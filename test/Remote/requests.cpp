// What a server makes of requests that the runtime itself never sends, and
// copies that regions and tasks make only now and then.
// REQUIRES: mpi
// RUN: mkdir -p %t
// RUN: %accccxx -std=c++20 -O0 -I%root/runtime -rdynamic %s -o %t/requests
// DEFINE: %{with} = sh %S/Inputs/status.sh env ACCCC_LOCAL_DEVICES=0 ACCCC_SERVERS=2
// DEFINE: %{job} = %mpirun-shm -n 3 %t/requests

#include "api/Runtime.h"
#include "devices/HostCall.h"

#include <cstdio>
#include <dlfcn.h>
#include <future>
#include <string_view>

using namespace acccc::runtime;

namespace {

const acccc_module Module = {1, "image", 5, "image", 5, 0};
__attribute__((constructor)) void registerModule() { acccc_register(&Module); }

Device &device(int Number) {
  return *Runtime::get().accelerators()[Number]->Target;
}

Address allocate(Device &On, std::size_t Bytes) {
  DeviceAddress Start = 0;
  std::printf("%s", On.allocate(Bytes, Start).Message.c_str());
  return Start;
}

std::string errorOf(Device &On, Queue Where) {
  std::promise<Status> End;
  On.whenDone(Where, [&](const Status &Result) { End.set_value(Result); });
  return End.get_future().get().Message;
}

/// Rows with other gaps on each device go from the host through all devices.
void passRows(std::size_t Width, std::size_t Count) {
  std::vector<unsigned char> Sent(Width * Count);
  std::vector<unsigned char> Back(Sent.size());
  for (std::size_t I = 0; I < Sent.size(); ++I)
    Sent[I] = I % 251;
  Copy Next = {Copy::ToDevice, 0, addressOf(Sent.data()), Width, Count, 0, Width};
  Device *Last = nullptr;
  std::string Errors;
  for (const auto &Each : Runtime::get().accelerators()) {
    Device &On = *Each->Target;
    Next.ToStride = Next.FromStride + 3;
    Next.To = allocate(On, Next.ToStride * Count);
    Last ? On.copyFrom(*Last, Next, PeerQueue) : On.copy(Next, PeerQueue);
    Errors += errorOf(On, PeerQueue);
    Next = {Copy::WithinDevice, 0, Next.To, Width, Count, Width, Next.ToStride};
    Last = &On;
  }
  Next.Way = Copy::FromDevice;
  Next.To = addressOf(Back.data());
  Errors += Last->wait(Last->copy(Next, 0)).Message;
  std::printf("%s%s\n", Sent == Back ? "same" : "differs", Errors.c_str());
}

// With addresses that are not randomised, those of real GPUs collide.
// RUN: %clangxx -std=c++20 -I%root/runtime -I%build/include -shared -fPIC \
// RUN:   %S/../Runtime/Inputs/mock-cuda.cpp -o %t/libcuda.so.1
// RUN: %{with} ACC_DEVICE=nvidia ACCCC_LOCAL_DEVICES=1 LD_LIBRARY_PATH=%t setarch -R %{job} rows | FileCheck %s --check-prefix ROWS
// RUN: %{with} ACC_DEVICE=sim ACCCC_LOCAL_DEVICES=1 %mpirun-tcp -n 3 %t/requests rows | FileCheck %s --check-prefix ROWS
// ROWS-COUNT-3: {{^same$}}
// ROWS-NEXT: status 0
void rows() {
  passRows(5, 7);
  passRows(1000, 14000);
  passRows((4 << 20) + 1, 2);
}

// RUN: %{with} ACC_DEVICE=sim %{job} ranges | FileCheck %s --check-prefix RANGES
void ranges() {
  constexpr std::size_t Size = 100000;
  std::vector<char> Bytes(2 * Size);
  const Address Host = addressOf(Bytes.data());
  Device &On = device(0);
  const Address Own = allocate(On, Size);
  const Address Others = allocate(device(1), Size);
  Queue Lane = 0;
  const auto Show = [&](Event /*End*/) {
    std::printf("[%s]\n", errorOf(On, Lane++).c_str());
  };
  // RANGES-COUNT-6: is refused: the {{.*}} are outside device memory
  Show(On.copy({Copy::ToDevice, Own + Size - 1, Host, 2}, Lane));
  Show(On.copy({Copy::ToDevice, Own, Host, Size + 1}, Lane));
  Show(On.copy({Copy::FromDevice, Host, Others, 1}, Lane));
  Show(On.copy({Copy::FromDevice, Host, Own, Size / 2, 2, Size, Size}, Lane));
  Show(On.copy({Copy::WithinDevice, Own, Own - 1, 1}, Lane));
  Show(On.copyFrom(device(1), {Copy::WithinDevice, Own, Others + 1, Size}, Lane));
  // RANGES: is refused: 3 rows of 1 bytes, {{.*}} apart, fit in no memory
  Show(On.copy({Copy::ToDevice, Own, Host, 1, 3, 1UL << 63, 1}, Lane));
  // RANGES: is in device memory, not on the host
  Show(On.copy({Copy::ToDevice, Own, Others, 1}, Lane));
  // RANGES: the launch of the kernel 'k' is refused: its arguments are too large
  Show(On.launch({.Module = &Module,
                  .Kernel = "k",
                  .Arguments = std::vector<std::byte>(Size)},
                 Lane));
  Closure Code = {.Body = [](int, Closure *) { return std::puts("the body"); }};
  // RANGES-NOT: the body
  // RANGES: the host code is refused: its closure is cut short
  On.call({.Code = &Code, .CodeBytes = 8}, Lane);
  Show(0);
  // RANGES-NOT: the body
  // RANGES: the host code is refused: the 100001 bytes
  On.call({.Code = &Code,
           .CodeBytes = sizeof Code,
           .Pointers = {{Host, {Host, Host + Size + 1}, Own - Host}}},
          Lane);
  Show(0);
  // The server still works.
  // RANGES: []
  Show(On.copy({Copy::ToDevice, Own, Host, Size}, Lane));
  // RANGES: is refused: the 1 bytes
  On.release(Own);
  Show(On.copy({Copy::FromDevice, Host, Own, 1}, Lane));
  // RANGES: status 0
}

// RUN: %{with} ACC_DEVICE=sim %{job} free | FileCheck %s --check-prefix FREE
// FREE: acccc: error: the server on rank 1 refuses a request from rank 0: it frees 0x{{.*}}, where none of its allocations starts
// FREE: status 1
void freeBadly() {
  device(0).release(allocate(device(0), 8) + 1);
  device(0).freeBytes();
}

// RUN: %{with} ACC_DEVICE=sim %{job} cut | FileCheck %s --check-prefix CUT
// CUT: acccc: error: the server on rank 1 refuses a request from rank 0: it cannot be read
// CUT: status 1
std::atomic<int> &bytesToDrop() {
  static std::atomic<int> Count = 0;
  return Count;
}

void cutShort() {
  device(0).freeBytes();
  bytesToDrop() = 1;
  device(0).freeBytes();
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int PMPI_Isend(void *Bytes, int Count, void *Type, int Rank, int Tag,
                          void *Channel, void *Request) {
  static auto *const Real =
      reinterpret_cast<decltype(&PMPI_Isend)>(dlsym(RTLD_NEXT, __func__));
  return Real(Bytes, Count - bytesToDrop(), Type, Rank, Tag, Channel, Request);
}

int main(int Count, char **Arguments) {
  const std::map<std::string_view, void (*)()> Cases = {
      {"rows", rows}, {"ranges", ranges}, {"free", freeBadly}, {"cut", cutShort}};
  Cases.at(Arguments[Count - 1])();
}
