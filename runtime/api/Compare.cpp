#include "api/Runtime.h"
#include "compare/Comparison.h"
#include "compare/Ledger.h"
#include "data/Declared.h"

#include <cerrno>

using namespace acccc::runtime;
using namespace acccc::runtime::compare;

namespace {

Comparison &current() { return *Comparison::open(); }
Access &accessAt(void *Pointer) { return *static_cast<Access *>(Pointer); }

Range rangeOf(const void *Start, long Bytes) {
  return {addressOf(Start), addressOf(Start) + std::max(Bytes, 0L)};
}

/// The sequential run's calls of the maths library must leave no trace.
thread_local int ErrorNumber = 0;

void end() { delete std::exchange(Comparison::open(), nullptr); }

} // namespace

void acccc_compare_open(const acccc_module *Module, const char *Function,
                        const char *File, int Line) {
  ErrorNumber = errno;
  const Site Where = {File, Function, Line};
  Context *On = Module ? Runtime::get().deviceFor(*Module, Where) : nullptr;
  if (On)
    holdDeclared(*On);
  const ThreadState &Thread = Runtime::thread();
  Comparison::open() =
      new Comparison(On, Thread.Lane, Thread.Usual == TaskQueue, Where);
}

void *acccc_compare_access(const char *Pattern, int Leading, int Kind,
                           int Bytes, int Flags, int Levels, const char *File,
                           int Line) {
  return &current().addAccess({.Pattern = Pattern,
                               .Leading = Leading,
                               .Kind = Kind,
                               .Bytes = std::size_t(Bytes),
                               .Flags = Flags,
                               .Where = {.File = File, .Line = Line}},
                              Levels);
}

void *acccc_compare_load_anew(void *Pointer, const void *At, const void *Base) {
  Access &A = accessAt(Pointer);
  return const_cast<void *>(A.Owner->load(A, addressOf(At), addressOf(Base)));
}

void acccc_compare_store_anew(void *Pointer, const void *At, const void *Base) {
  Access &A = accessAt(Pointer);
  A.Owner->store(A, addressOf(At), addressOf(Base));
}

void *acccc_compare_storage(int Number, long Bytes) {
  return bytesAt(current().storage(Number, std::max(Bytes, 0L)));
}

void acccc_compare_loop(int Level, const char *Counter, const char *File,
                        int Line) {
  current().startLoop(Level, Counter, {.File = File, .Line = Line});
}

void acccc_compare_iteration(int Level, long Counter) {
  current().startIteration(Level, Counter);
}

void acccc_compare_doubt(const char *File, int Line) {
  current().doubt({.File = File, .Line = Line},
                  "makes a decision that rounding could turn");
}

void acccc_compare_give_up() { current().giveUp(); }

void acccc_compare_expect(void *Pointer, int Line) {
  current().expect(accessAt(Pointer), Line);
}

void acccc_compare_pause() { errno = ErrorNumber; }

int acccc_compare_ran(int HasRun) {
  if (!HasRun)
    end();
  return HasRun;
}

void *acccc_compare_actual(int Number) { return current().actual(Number); }

void acccc_compare_close() {
  current().close();
  end();
}

void acccc_follow_copies() { startFollowingCopies(); }

void acccc_host_reads(const void *At, long Bytes, int Kind, const char *File,
                      int Line) {
  noteHostRead(rangeOf(At, Bytes), Kind, {.File = File, .Line = Line});
}

void acccc_host_wrote(const void *At, long Bytes) {
  noteHostWrite(rangeOf(At, Bytes));
}

void acccc_host_forgets(const void *At, long Bytes) {
  if (At)
    forget(rangeOf(At, Bytes));
}

void acccc_host_frees(const void *At) { noteFree(addressOf(At)); }
