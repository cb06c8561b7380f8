// CUDA's calls that give and take memory.

#include "devices/sim/cuda/Session.h"

#include <algorithm>
#include <cstdlib>

using namespace acccc::runtime;
using namespace acccc::runtime::sim;

namespace {

constexpr std::size_t Alignment = 256;

std::size_t aligned(std::size_t Bytes) {
  return (Bytes + Alignment - 1) / Alignment * Alignment;
}

void expose(void *Start, std::size_t Bytes, Allocation Kind) {
  session().Allocations[Start] = Kind;
  for (SimulatedDevice &Each : simulator().Devices)
    Each.memory().expose(reinterpret_cast<std::uintptr_t>(Start), Bytes);
}

cudaError_t allocateOnHost(void **Out, std::size_t Bytes, Allocation Kind) {
  return perform([&](Call &) {
    *Out = nullptr;
    if (Bytes == 0)
      return cudaSuccess;
    if (posix_memalign(Out, Alignment, Bytes) != 0)
      return cudaErrorMemoryAllocation;
    poison(reinterpret_cast<std::uintptr_t>(*Out), Bytes);
    expose(*Out, Bytes, Kind);
    return cudaSuccess;
  });
}

/// Waits for all devices, since any of them may still use it.
cudaError_t release(void *Start, std::initializer_list<Allocation> Kinds) {
  return perform([&](Call &This) {
    if (!Start)
      return cudaSuccess;
    const auto Found = session().Allocations.find(Start);
    if (Found == session().Allocations.end() ||
        !std::ranges::count(Kinds, Found->second))
      return cudaErrorInvalidValue;
    const bool IsOnHeap = Found->second == Allocation::Managed ||
                          Found->second == Allocation::Pinned;
    session().Allocations.erase(Found);
    const auto Address = reinterpret_cast<std::uintptr_t>(Start);
    for (SimulatedDevice &Each : simulator().Devices) {
      // A task need not wait for the tasks of other devices.
      if (!This.Fault.failed() && (&Each == &This.Device || !isInTask()))
        This.Fault = Each.queues().waitForAll();
      Each.memory().hide(Address);
      Each.release(Address);
    }
    if (IsOnHeap)
      std::free(Start);
    return cudaSuccess;
  });
}

cudaError_t allocate(SimulatedDevice &On, void **Out, std::size_t Bytes) {
  DeviceAddress Start = 0;
  if (Bytes && On.memory().allocate(Bytes, Start).failed())
    return cudaErrorMemoryAllocation;
  *Out = reinterpret_cast<void *>(Start);
  if (Start)
    session().Allocations[*Out] = Allocation::OnDevice;
  return cudaSuccess;
}

} // namespace

cudaError_t cudaMalloc(void **Out, size_t Bytes) {
  return perform([&](Call &This) { return allocate(This.Device, Out, Bytes); });
}

cudaError_t cudaMallocAsync(void **Out, size_t Bytes, cudaStream_t Handle) {
  return withStream(Handle, [&](Call &, Stream On) {
    return allocate(*On.Device, Out, Bytes);
  });
}

cudaError_t cudaFreeAsync(void *Start, cudaStream_t Handle) {
  return withStream(Handle, [&](Call &, Stream On) {
    const auto Address = reinterpret_cast<DeviceAddress>(Start);
    SimulatedDevice *Owner = simulator().ownerOf(Address);
    if (!Owner || !session().Allocations.erase(Start))
      return Start ? cudaErrorInvalidValue : cudaSuccess;
    On.Device->queues().push(On.Line, [=] {
      Owner->release(Address);
      return Status();
    });
    return cudaSuccess;
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *Out,
                                     const void *Pointer) {
  return perform([&](Call &This) {
    const auto Address = reinterpret_cast<std::uintptr_t>(Pointer);
    void *Same = const_cast<void *>(Pointer);
    constexpr int NoDevice = -2;
    *Out = {cudaMemoryTypeUnregistered, NoDevice, nullptr, Same};
    for (int Number = 0; Number < int(simulator().Devices.size()); ++Number)
      if (simulator().Devices[Number].memory().owns(Address))
        *Out = {cudaMemoryTypeDevice, Number, Same, nullptr};
    const auto Next = session().Allocations.upper_bound(Pointer);
    if (This.Device.memory().isExposed(Address, 1) &&
        Next != session().Allocations.begin())
      *Out = {std::prev(Next)->second == Allocation::Managed
                  ? cudaMemoryTypeManaged
                  : cudaMemoryTypeHost,
              callingThread().Device, Same, Same};
    return cudaSuccess;
  });
}

cudaError_t cudaMallocPitch(void **Out, size_t *Pitch, size_t RowBytes,
                            size_t Rows) {
  *Pitch = aligned(RowBytes);
  std::size_t Bytes = 0;
  const bool Overflows = __builtin_mul_overflow(*Pitch, Rows, &Bytes);
  return cudaMalloc(Out, Overflows ? SIZE_MAX : Bytes);
}

cudaError_t cudaMallocManaged(void **Out, size_t Bytes, unsigned) {
  return allocateOnHost(Out, Bytes, Allocation::Managed);
}
cudaError_t cudaMallocHost(void **Out, size_t Bytes) {
  return allocateOnHost(Out, Bytes, Allocation::Pinned);
}
cudaError_t cudaHostAlloc(void **Out, size_t Bytes, unsigned) {
  return cudaMallocHost(Out, Bytes);
}

cudaError_t cudaHostRegister(void *Start, size_t Bytes, unsigned) {
  return perform([&](Call &) {
    if (!Start || session().Allocations.contains(Start))
      return cudaErrorInvalidValue;
    expose(Start, Bytes, Allocation::Registered);
    return cudaSuccess;
  });
}

cudaError_t cudaHostGetDevicePointer(void **Out, void *OnHost, unsigned) {
  return perform([&](Call &This) {
    *Out = OnHost;
    const auto Address = reinterpret_cast<std::uintptr_t>(OnHost);
    return This.Device.memory().isExposed(Address, 1) ? cudaSuccess
                                                      : cudaErrorInvalidValue;
  });
}

cudaError_t cudaFree(void *Start) {
  return release(Start, {Allocation::OnDevice, Allocation::Managed});
}
cudaError_t cudaFreeHost(void *Start) {
  return release(Start, {Allocation::Pinned});
}
cudaError_t cudaHostUnregister(void *Start) {
  return release(Start, {Allocation::Registered});
}

// What directives hold stays.
cudaError_t cudaDeviceReset() {
  return perform([](Call &This) {
    This.waitForAll();
    std::erase_if(session().Allocations, [&](const auto &Each) {
      return This.Device.release(reinterpret_cast<DeviceAddress>(Each.first));
    });
    return cudaSuccess;
  });
}
