// What kernels call: the services of <acccc/sim/interface.h>, and the targets
// of hooks.s.

#include "devices/sim/Executor.h"
#include "profile/Messages.h"

using namespace acccc::runtime;
using namespace acccc::runtime::sim;

// An address inside the kernel's call, whose line is that of the access.
#define CALLER (static_cast<const char *>(__builtin_return_address(0)) - 1)

namespace {

Executor &executor() { return *Executor::running(); }
Scheduler &threads() { return executor().threads(); }

std::uintptr_t bitsOf(const void *Address) {
  return reinterpret_cast<std::uintptr_t>(Address);
}

} // namespace

extern "C" {

void acccc_sim_read(const void *Address, size_t Bytes, size_t Alignment) {
  executor().check({AccessKind::Load, bitsOf(Address), Bytes, CALLER},
                   Alignment);
}

void acccc_sim_write(const void *Address, size_t Bytes, size_t Alignment) {
  executor().check({AccessKind::Store, bitsOf(Address), Bytes, CALLER},
                   Alignment);
  threads().beforeStore();
}

void acccc_sim_poll(const void *Address, size_t Bytes, size_t Alignment) {
  executor().check({AccessKind::Load, bitsOf(Address), Bytes, CALLER},
                   Alignment);
  threads().poll(bitsOf(Address), CALLER);
}

void *acccc_sim_move(void *To, const void *From, size_t Bytes) {
  executor().checkFully({AccessKind::Load, bitsOf(From), Bytes, CALLER}, 1);
  executor().checkFully({AccessKind::Store, bitsOf(To), Bytes, CALLER}, 1);
  threads().beforeStore();
  return std::memmove(To, From, Bytes);
}

void *acccc_sim_fill(void *To, int Byte, size_t Bytes) {
  executor().checkFully({AccessKind::Store, bitsOf(To), Bytes, CALLER}, 1);
  threads().beforeStore();
  return std::memset(To, Byte, Bytes);
}

// For a copy of a short vector, which a GPU makes with one instruction.
void acccc_sim_aligned(const void *Address, size_t Alignment) {
  if (bitsOf(Address) % Alignment)
    threads().fail(CALLER, format("a vector at %p is not aligned to %zu bytes",
                                  Address, Alignment));
}

void acccc_sim_atomic(const void *Address, unsigned long Bytes) {
  executor().check({AccessKind::Atomic, bitsOf(Address), Bytes, CALLER}, Bytes);
}

void acccc_sim_progress(bool IsIdle) {
  if (IsIdle)
    threads().poll(0, CALLER);
  else
    threads().beforeStore();
}

int acccc_sim_barrier(int Site, bool Vote) {
  return threads().barrier(Site, Vote, CALLER);
}

void acccc_sim_sync_warp(unsigned Mask) {
  threads().meetWarp(Wait::WarpSync, Mask, 0, 0, CALLER);
}

unsigned acccc_sim_ballot(unsigned Mask, bool Vote) {
  return threads().meetWarp(Wait::Ballot, Mask, Vote, 0, CALLER);
}

unsigned long long acccc_sim_shuffle(unsigned Mask, unsigned long long Value,
                                     unsigned Lane) {
  return threads().meetWarp(Wait::Shuffle, Mask, Value, Lane, CALLER);
}

void acccc_sim_trap(const char *Assertion) {
  threads().fail(CALLER, Assertion
                             ? std::string("assertion failed: ") + Assertion
                             : "the kernel called __trap");
}
}
