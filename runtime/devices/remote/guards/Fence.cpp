#include "devices/remote/guards/Fence.h"

#include "profile/Messages.h"

#include <cerrno>
#include <cpuid.h>
#include <cstring>
#include <sys/mman.h>

namespace acccc::runtime::remote::guards {
namespace {

constexpr std::size_t PageBytes = 4096;
constexpr int Open = PROT_READ | PROT_WRITE;
constexpr greg_t TrapFlag = 0x100;

// XSAVE's format: the leaf of CPUID that describes it, the number of the PKRU
// register in it, and the place of the set of registers that it holds.
constexpr unsigned XSaveLeaf = 0xd;
constexpr unsigned RightsComponent = 9;
constexpr std::size_t ComponentsOffset = 512;

} // namespace

void Fence::raise(const std::vector<Range> &Bytes) {
  IntervalSet All;
  for (const Range Each : Bytes)
    All.add(Each.alignedTo(PageBytes));
  Pages = All.within();
  Key = pkey_alloc(0, PKEY_DISABLE_ACCESS);
  if (Key < 0)
    return protect(PROT_NONE, -1);
  unsigned Unused = 0;
  __get_cpuid_count(XSaveLeaf, RightsComponent, &Unused, &RightsOffset, &Unused,
                    &Unused);
  protect(Open, Key);
}

void Fence::remove() const { protect(Open, Key < 0 ? -1 : 0); }

bool Fence::covers(Address At) const {
  return std::ranges::any_of(Pages,
                             [&](Range Each) { return Each.contains(At); });
}

void Fence::beginStep(ucontext_t &Thread) const {
  setOpen(Thread, true);
  Thread.uc_mcontext.gregs[REG_EFL] |= TrapFlag;
}

bool Fence::endStep(ucontext_t &Thread) const {
  greg_t &Flags = Thread.uc_mcontext.gregs[REG_EFL];
  if (!(Flags & TrapFlag))
    return false;
  Flags &= ~TrapFlag;
  setOpen(Thread, false);
  return true;
}

void Fence::protect(int Rights, int WithKey) const {
  for (const Range Each : Pages)
    if (pkey_mprotect(bytesAt(Each.Low), Each.size(), Rights, WithKey) != 0)
      fail(format("a server cannot guard the program's globals: %s",
                  std::strerror(errno)));
}

void Fence::setOpen(ucontext_t &Thread, bool IsOpen) const {
  if (Key < 0)
    return protect(IsOpen ? Open : PROT_NONE, -1);
  const Address Saved = addressOf(Thread.uc_mcontext.fpregs);
  *reinterpret_cast<std::uint64_t *>(Saved + ComponentsOffset) |=
      1U << RightsComponent;
  auto &Rights = *reinterpret_cast<std::uint32_t *>(Saved + RightsOffset);
  const std::uint32_t Closed = unsigned{PKEY_DISABLE_ACCESS} << 2 * Key;
  Rights = IsOpen ? Rights & ~Closed : Rights | Closed;
}

} // namespace acccc::runtime::remote::guards
