// Small programs whose transfers data.test counts, or that it expects to fail.
#include "harness.h"

#include <accel.h>

#include <algorithm>
#include <sys/mman.h>
#include <vector>

namespace {

constexpr long Page = 4096;
constexpr Byte Filler = 7;

std::vector<Byte> filled(long Bytes) { return std::vector<Byte>(Bytes, Filler); }

/// One page that can be used, before one that cannot.
Byte *lastPage() {
  auto *Start = static_cast<Byte *>(mmap(nullptr, 2 * Page, PROT_READ | PROT_WRITE,
                                         MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  mprotect(Start + Page, Page, PROT_NONE);
  return Start;
}

bool canPlace(const Region &R, const void *Base, long Low, long High) {
  acccc_launch_open(R.Run);
  R.use(Base, Low, High, acccc_reads | acccc_loosely);
  return acccc_launch_place(R.Run);
}

/// Each step reads all of one grid, and writes the inside of the other.
void jacobi() {
  std::vector<Byte> Grids[] = {filled(10000), filled(10000)};
  {
    const Region R;
    for (int Step = 0; Step < 100; ++Step) {
      const Work Inside = {Grids[1 - (Step % 2)].data(), 101, 98, 100, 98, Set};
      acccc_launch_open(R.Run);
      R.use(Grids[Step % 2].data(), 0, 10000, acccc_reads);
      R.declare(Inside);
      REQUIRE(acccc_launch_place(R.Run));
      R.launch(Inside);
    }
  }
  for (const std::vector<Byte> &Grid : Grids)
    REQUIRE(Grid[100] == Filler && Grid[103] == 2 && Grid[199] == Filler);
}

void grow() {
  std::vector<Byte> A = filled(10000);
  {
    const Region R;
    for (long High = 10; High <= 10000; High += 10)
      R.run(flat(ChangeSome, A.data(), 0, High, 1));
  }
  REQUIRE(A[0] == 1 && A[98] == Filler && A[9999] == Byte(10000));
}

void rows() {
  constexpr long Count = 2000;
  std::vector<Byte> A = filled(Count * 48);
  for (int Run = 0; Run < 3; ++Run) {
    const Region R;
    acccc_launch_open(R.Run);
    for (long Row = 0; Row < Count; ++Row)
      R.use(nullptr, long(&A[Row * 48]), long(&A[Row * 48] + 32), acccc_writes);
    REQUIRE(acccc_launch_place(R.Run));
    REQUIRE(acccc_launch_ticket(R.Run) == acccc_launch_ticket(R.Run));
    R.launch({nullptr, long(A.data()), 32, 48, Count, Set, Run});
  }
  REQUIRE(A[48] == 3 && A[47] == Filler);
}

/// Bytes that the kernel leaves alone may be read-only, or another thread's.
void bystanders() {
  Byte *Start = lastPage();
  mprotect(Start + Page, Page, PROT_READ);
  {
    const Region R;
    R.run(flat(Sum, Start, 0, Page));
    Start[100] = 1;
    acccc_launch_open(R.Run);
    R.use(Start, 0, 2 * Page, acccc_writes | acccc_loosely);
    REQUIRE(acccc_launch_place(R.Run));
    R.launch(flat(Set, Start, 0, 8, 5));
    Start[8] = 2;
  }
  REQUIRE(Start[7] == 12 && Start[8] == 2 && Start[100] == 1);
}

void loose() {
  Byte *Start = lastPage();
  REQUIRE(canPlace(Region(), Start, 0, Page));
  REQUIRE(!canPlace(Region(), Start, 0, Page + 1));
  const Directive Data(acccc_data_construct, {{acccc_copyin, Start, 100, 100}});
  const Region R;
  REQUIRE(acccc_is_held(R.Run, Start) && acccc_is_held(R.Run, Start + 199));
  REQUIRE(!acccc_is_held(R.Run, Start + 1) && acccc_holds_memory());
  REQUIRE(canPlace(R, Start, -Page, 5 * Page));
  REQUIRE((long(acccc_on_device(R.Run, Start)) - long(Start)) % 256 == 0);
  // A base that merely points into the copy may belong to a neighbour.
  REQUIRE(canPlace(R, Start + 150, -50, 50));
  REQUIRE(!canPlace(R, Start + 150, -150, 150));
  REQUIRE(!canPlace(R, Start + 1, 0, 300));
  REQUIRE(!acccc_host_use_all(R.Run, acccc_reads));
  acccc_launch_open(R.Run);
  acccc_use_held(R.Run, Start, acccc_writes);
  REQUIRE(acccc_launch_place(R.Run));
  R.launch(flat(Set, Start, 100, 200, 9));
  REQUIRE(R.load(Start + 101) == 10 && Start[101] == 0);
}

void discard() {
  std::vector<Byte> A = filled(1000);
  {
    const Region R;
    R.run(flat(Set, A.data(), 0, 1000));
    acccc_discard(R.Run, A.data(), 1000);
  }
  REQUIRE(A == filled(1000));
}

void counts() {
  std::vector<Byte> A = filled(1000);
  const Clause In = {acccc_copyin, A.data(), 0, 1000};
  const Clause Out = {acccc_copyout, A.data(), 0, 1000};
  {
    const Directive Outer(acccc_data_construct,
                          {{acccc_copyout, A.data(), 500, 500}, In, In});
    const Directive Inner(acccc_data_construct, {Out});
    Region().run(flat(Set, A.data(), 0, 1000));
  }
  REQUIRE(A[499] == Filler && A[500] == Byte(500) && !acccc_holds_memory());
  for (int Time = 0; Time < 3; ++Time)
    execute(acccc_enter_directive, In);
  Region().run(flat(Set, A.data(), 0, 1));
  execute(acccc_exit_directive, Out);
  REQUIRE(A[0] == Filler);
  execute(acccc_exit_directive,
          {acccc_copyout | acccc_finalize | acccc_as_held, A.data()});
  REQUIRE(A[0] == 0 && !acccc_holds_memory());
  execute(acccc_exit_directive, Out);
  execute(acccc_update_directive,
          {acccc_update_host | acccc_if_present, A.data(), 0, 1});
}

/// What no kernel wrote keeps the host's value.
void partial() {
  std::vector<Byte> A = filled(1000);
  std::vector<Byte> Expected = A;
  {
    const Directive Data(acccc_data_construct,
                         {{acccc_copyout, A.data(), 0, 1000}});
    for (Work W : {Work{A.data(), 0, 10, 20, 10, Set},
                   flat(ChangeSome, A.data(), 500, 600)}) {
      Region().run(W);
      W.Base = Expected.data();
      perform(W);
    }
    Region().store(&A[900], Expected[900] = 1);
  }
  REQUIRE(A == Expected);
}

void updates() {
  std::vector<Byte> A = filled(1000);
  const Directive Data(acccc_data_construct, {{acccc_copyin, A.data(), 0, 1000}});
  A[0] = 1;
  REQUIRE(Region().run(flat(Sum, A.data(), 0, 1)) == Filler);
  execute(acccc_update_directive, {acccc_update_device, A.data(), 0, 1});
  REQUIRE(Region().run(flat(Sum, A.data(), 0, 1)) == 1);
  Region().run(flat(Set, A.data(), 0, 1000));
  execute(acccc_update_directive, {acccc_update_host, A.data(), 5, 2, 10, 100});
  REQUIRE(A[106] == 106 && A[107] == Filler);
}

/// Regions read a held table on the host, before and after it changes.
void table() {
  alignas(64) static Byte A[64];
  const Directive Data(acccc_data_construct, {{acccc_copyin, A, 0, sizeof A}});
  const auto Expect = [](Byte Value) {
    for (int Run = 0; Run < 10; ++Run)
      REQUIRE(Region().load(A + 1) == Value);
  };
  Expect(0);
  Region().run(flat(Set, A, 1, 2, 1));
  Expect(1);
  A[1] = 2;
  execute(acccc_update_directive, {acccc_update_device, A, 1, 1});
  Expect(2);
  {
    const Region Outer;
    REQUIRE(Outer.load(A) == 0);
    Region().run(flat(Set, A, 1, 2, 3));
  }
  Expect(3);
}

void tails() {
  Byte *Start = lastPage();
  const auto Doubting = [&](int Does, long Low, long Bytes) {
    return Clause{.Does = Does, .Base = Start + Low, .Bytes = Bytes, .Doubted = 8};
  };
  {
    const Directive Data(acccc_data_construct,
                         {Doubting(acccc_copy, Page - 100, 108),
                          Doubting(acccc_copy, 0, 108),
                          Doubting(acccc_copyout, 100, 108),
                          Doubting(acccc_copy, 300, 108)});
    Region().run(flat(Set, Start + 100, 0, 104, 1));
    Start[204] = 9;
    // The last tail turns out to be the head of an array that is not held.
    Start[400] = 5;
    REQUIRE(Region().run(flat(Sum, Start + 400, 0, 20)) ==
            perform(flat(Sum, Start + 400, 0, 20)));
  }
  REQUIRE(Start[203] == 104 && Start[204] == 9 && Start[400] == 5);
}

void queues() {
  std::vector<Byte> A = filled(1000);
  const Clause Back = {acccc_update_host, A.data(), 0, 1000};
  const auto SetLater = [&](long Value, long Queue, int Does) {
    const Directive Compute(acccc_compute_construct, {{Does, A.data(), 0, 1000}},
                            Queue);
    Region().run(flat(Set, A.data(), 0, 1000, Value));
  };
  // A region's own data waits for a copy that is under way.
  SetLater(1, 1, acccc_copyout);
  REQUIRE(A[0] == Filler && !acc_async_test(1) && acc_async_test(2));
  REQUIRE(Region().run(flat(Sum, A.data(), 0, 1)) == 1);

  const Directive Data(acccc_data_construct, {{acccc_create, A.data(), 0, 1000}});
  SetLater(2, 1, acccc_present);
  acccc_wait(2, 1, "user.c", 1);
  execute(acccc_update_directive, Back, 2);
  REQUIRE(A[0] == 1);
  acccc_wait(3, 2, "user.c", 1);
  acc_async_wait(3);
  REQUIRE(A[0] == 2);
  SetLater(3, acccc_default_queue, acccc_present);
  execute(acccc_update_directive, Back);
  REQUIRE(A[0] == 3);
  SetLater(4, 1, acccc_present);
  execute(acccc_update_directive, Back, 1);
  while (!acc_async_test_all()) {
  }
  REQUIRE(A[0] == 4);
}

/// Needs more memory in all than there is, in several sizes.
void pool() {
  const long All = long(acc_get_memory());
  REQUIRE(acc_get_free_memory() == acc_get_memory());
  for (const long Parts : {7, 3, 5, 2}) {
    std::vector<void *> Blocks(Parts - 1);
    for (void *&Each : Blocks)
      REQUIRE((Each = acc_malloc(All / Parts)) != nullptr);
    REQUIRE(!acc_malloc(All / 2) && !acc_malloc(-1));
    Region().run(flat(Set, Blocks[0], 0, 100, Parts));
    REQUIRE(Region().load(static_cast<Byte *>(Blocks[0])) == Parts);
    std::ranges::for_each(Blocks, acc_free);
  }
  acc_shutdown(acc_device_nvidia);
  REQUIRE(acc_get_free_memory() == acc_get_memory());
}

/// Beyond one staging buffer, and beyond the widest pitch.
void large() {
  std::vector<Byte> A = filled(5 << 20);
  std::vector<Byte> Expected = A;
  for (Work W : {flat(ChangeSome, nullptr, 1, 5 << 20, 1),
                 Work{nullptr, 3, 1000, 1100, 3000, Set, 2},
                 Work{nullptr, 0, 9, 1 << 17, 39, Set, 3},
                 Work{nullptr, 0, 1, 2, 100000, Set, 4}}) {
    W.Base = A.data();
    Region().run(W);
    W.Base = Expected.data();
    perform(W);
    REQUIRE(A == Expected);
  }
}

void shapes() {
  const Region R;
  const auto Blocks = [&](long X, long Y, long Z, bool IsCompact, long Scratch) {
    return acccc_launch_shape(R.Run, X, Y, Z, 128, 1, 1, IsCompact, Scratch);
  };
  REQUIRE(Blocks(0, -1, 5, false, 0) == 5);
  REQUIRE(Blocks(1L << 40, 1L << 40, 1, false, 0) == ((1L << 31) - 1) * 65535);
  const long Resident = Blocks(1L << 40, 9, 9, true, 0);
  REQUIRE(Resident > 1 && Resident < 100000 && Blocks(2, 1, 1, true, 0) == 2);
  const long Each = long(acc_get_memory() / 8 / 128 / 2);
  REQUIRE(Blocks(1000, 1, 1, false, Each) == 2);
  REQUIRE(Blocks(1000, 1, 1, false, 1L << 60) == 1);
}

void partlyHeld() {
  std::vector<Byte> A = filled(1000);
  const Directive Data(acccc_data_construct, {{acccc_copy, A.data(), 0, 999}});
  Region().run(flat(Sum, A.data(), 0, 1000));
}

void overlappingClause() {
  std::vector<Byte> A = filled(1000);
  execute(acccc_enter_directive, {acccc_create, A.data(), 0, 600});
  execute(acccc_enter_directive, {acccc_create, A.data(), 500, 500});
}

void onHost() {
  std::vector<Byte> A = filled(1000);
  acccc_require_on_host(A.data(), "a", "user.c", 1);
  execute(acccc_enter_directive, {acccc_create, A.data(), 8, 8});
  acccc_require_on_host(A.data(), "a", "user.c", 2);
}

/// Nothing waits for the kernel, which writes one byte too many.
void overrun() {
  static Byte A[100];
  const Directive Compute(acccc_compute_construct, {{acccc_create, A, 0, 100}}, 1);
  const Region R;
  acccc_launch_open(R.Run);
  R.declare(flat(Set, A, 0, 100));
  REQUIRE(acccc_launch_place(R.Run));
  R.launch(flat(Set, A, 0, 101));
}

void oneClause(int Does, long Bytes) {
  execute(acccc_data_construct, {Does, lastPage(), 0, Bytes});
}

} // namespace

int main(int /*Count*/, char **Arguments) {
  return runCase(Arguments[1],
                 {{"jacobi", jacobi},
                  {"grow", grow},
                  {"rows", rows},
                  {"bystanders", bystanders},
                  {"loose", loose},
                  {"discard", discard},
                  {"counts", counts},
                  {"partial", partial},
                  {"updates", updates},
                  {"table", table},
                  {"tails", tails},
                  {"queues", queues},
                  {"pool", pool},
                  {"large", large},
                  {"shapes", shapes},
                  {"partly-held", partlyHeld},
                  {"overlapping-clause", overlappingClause},
                  {"on-host", onHost},
                  {"overrun", overrun},
                  {"absent", [] { oneClause(acccc_present, 8); }},
                  {"negative", [] { oneClause(acccc_copy, -8); }},
                  {"unmapped", [] { oneClause(acccc_copy, Page + 1); }},
                  {"too-large", [] { oneClause(acccc_create, 1L << 40); }}});
}
