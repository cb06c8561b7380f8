#ifndef ACCCC_RUNTIME_COMPARE_COMPARISON_H
#define ACCCC_RUNTIME_COMPARE_COMPARISON_H

#include "compare/Shadow.h"

namespace acccc::runtime::compare {

class Comparison;

struct Access : acccc_access {
  Comparison *Owner = nullptr;
  Element Names;
  unsigned Levels = 0;

  std::byte *bytes() { return reinterpret_cast<std::byte *>(value); }
  /// Names, as they are for this run of the access.
  Element namesAt(Address At, Address Base) const;
};

/// One run of a fragment under --autocompare, on one host thread. It serves the
/// calls of compare.h, which says what each does. Run.cpp has the sequential
/// run, and Verdict.cpp what follows the plan's.
class Comparison {
public:
  /// On is null on the host. The copies of a device task are its scheduler's to
  /// keep up to date.
  Comparison(Context *On, Queue Lane, bool IsInTask, const Site &Where);

  /// This thread's, or null.
  static Comparison *&open() {
    static thread_local Comparison *Open = nullptr;
    return Open;
  }

  Access &addAccess(const Element &Names, unsigned Levels);
  const void *load(Access &A, Address At, Address Base);
  void store(Access &A, Address At, Address Base);
  Address storage(int Number, std::size_t Bytes) {
    return Memory.storage(Number, Bytes);
  }
  void startLoop(int Level, const char *Counter, const Site &Loop);
  void startIteration(int Level, long Counter) {
    Clock.startIteration(Level, Counter);
  }
  void doubt(const Site &At, const char *Why);
  void giveUp() { HasGivenUp = true; }
  void expect(Access &A, int Line);

  void *actual(int Number) { return Results[Number].Actual.data(); }
  void close();

private:
  struct Result {
    Element Names;
    Value Expected = {}, Actual = {};
    double Bound = 0;
  };

  /// Gives false if A needs a call for each element of P.
  static bool openWindow(Access &A, ShadowPage &P, bool Stores);
  /// For when a page's values or cells have moved.
  void closeWindows();
  void fit(ShadowPage &P, Range Piece) {
    if (P.fit(Piece))
      closeWindows();
  }
  void inspectLoad(Access &A, ShadowPage &P, Range Piece, Address At,
                   Address Base);
  void checkFreshness(const Element &Names, const ShadowPage &P, Address At);
  void storePiece(Access &A, ShadowPage &P, Range Piece, Address At,
                  bool Changes);
  std::uint32_t enter(Access &A, Address At, Address Base);
  [[noreturn]] void failFlow(const Element &Names, Address At, int Level,
                             Stamp Then, const Element &Writer);
  [[noreturn]] void failOverwrite(Access &A, Address At, int Level, Stamp Then,
                                  const Element *Writer);
  [[noreturn]] void failLoop(const Element &Names, int Level,
                             const std::string &What) const;

  void readReal(Range Bytes, std::byte *To) const;
  bool isCompared(const Element &Names) const;
  void compare(ShadowPage &P, const std::byte *Actual);
  void record(const ShadowPage &P, const std::byte *Actual) const;
  void differ(const Element &Names, const std::string &Name,
              const std::byte *Expected, const std::byte *Actual, double Bound);

  Context *const On;
  const Site Where;
  const bool IsFollowed;
  const View Real;
  Shadow Memory;
  Iterations Clock;
  std::deque<Access> Accesses;
  /// The first stands for none.
  std::vector<Element> Writers = {Element()};
  std::map<std::tuple<const Access *, Address, Address>, std::uint32_t> Numbers;
  std::deque<Result> Results;

  /// Why the plan may rightly differ, and where that first came up.
  const char *Doubt = nullptr;
  Site DoubtAt;
  /// No more values are compared.
  bool HasGivenUp = false;
  /// Other threads may be updating the same memory atomically.
  bool SharesAtomics = false;
  /// Such as the spare bits of a bit field's word, which a store then keeps.
  bool HasReadUndefined = false;
};

} // namespace acccc::runtime::compare

#endif
