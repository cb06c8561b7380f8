// Compares what the plan has left with the sequential run.
#include "compare/Comparison.h"
#include "compare/Ledger.h"
#include "compare/Tolerance.h"

#include <cstring>

namespace acccc::runtime::compare {
namespace {

/// Whether more than one thread has come here.
bool hasCompany() {
  static std::atomic<int> Threads = 0;
  static thread_local const int Earlier = Threads++;
  return Earlier > 0 || Threads > 1;
}

/// Gives false if that was asked before.
bool isNew(const Site &Where) {
  static std::mutex Lock;
  static auto &Seen = *new std::set<std::pair<std::string, int>>;
  const std::scoped_lock Guard(Lock);
  return Seen.emplace(Where.File, Where.Line).second;
}

/// Calls Visit for each run of bytes that one Element has stored.
template <class Function> void forEachRun(const ShadowPage &P, Function Visit) {
  for (std::size_t First = 0, End = 0; First < P.Writers.size(); First = End) {
    while (End < P.Writers.size() && P.Writers[End] == P.Writers[First])
      ++End;
    if (P.Writers[First] != 0)
      Visit(Range{P.Start + (First << P.Shift), P.Start + (End << P.Shift)},
            P.Writers[First]);
  }
}

} // namespace

Comparison::Comparison(Context *On, Queue Lane, bool IsInTask,
                       const Site &Where)
    : On(On), Where(Where), IsFollowed(followsCopies() && !(On && IsInTask)),
      Real(On, Lane, Where), Memory(Real, IsFollowed) {
  hasCompany();
  Real.settle();
}

void Comparison::readReal(Range Bytes, std::byte *To) const {
  forEachPiece(Bytes, [&](Range Piece) {
    Real.read(Piece, To + (Piece.Low - Bytes.Low));
  });
}

bool Comparison::isCompared(const Element &Names) const {
  return !Names.has(acccc_unspecified) &&
         !(HasReadUndefined && Names.has(acccc_any_bytes)) &&
         !(SharesAtomics && Names.has(acccc_atomic_access));
}

void Comparison::differ(const Element &Names, const std::string &Name,
                        const std::byte *Expected, const std::byte *Actual,
                        double Bound) {
  std::string What = format(
      "autocompare: %s is %s as planned, but %s sequentially", Name.c_str(),
      Names.show(Actual).c_str(), Names.show(Expected).c_str());
  if (Names.isFloating())
    What += format(" (tolerance %.2Lg)", toleranceOf(Names, Expected, Bound));
  if (!Doubt)
    fail(Names.Where, What + "\nacccc: note: the region is at " +
                          describe({Where.File, "", Where.Line}));
  HasGivenUp = true;
  if (isNew(Where))
    warn(format("%s: %s\nacccc: note: that may be right, since the code at %s "
                "%s",
                describe(Names.Where).c_str(), What.c_str(),
                describe(DoubtAt).c_str(), Doubt));
}

void Comparison::compare(ShadowPage &P, const std::byte *Actual) {
  forEachRun(P, [&](Range Run, std::uint32_t Number) {
    const Element &Names = Writers[Number];
    if (!isCompared(Names) ||
        std::memcmp(P.at(Run.Low), Actual + (Run.Low - P.Start), Run.size()) ==
            0)
      return;
    for (Address At = Run.Low; At < Run.High && !HasGivenUp;
         At = Names.around(At).High) {
      const Range Whole = Names.around(At);
      Value Expected = {}, Found = {};
      Memory.read(Whole, Expected.data());
      if (Run.contains(Whole))
        std::memcpy(Found.data(), Actual + (At - P.Start), Whole.size());
      else
        readReal(Whole, Found.data());
      const double Bound = P.boundOf(P.cellOf(At));
      if (!agree(Names, Expected.data(), Found.data(), Bound))
        differ(Names, Names.name(Whole.Low), Expected.data(), Found.data(),
               Bound);
    }
  });
}

void Comparison::record(const ShadowPage &P, const std::byte *Actual) const {
  const bool HasHostCopy = P.Held.empty() || isMapped(P.bytes());
  forEachRun(P, [&](Range Run, std::uint32_t Number) {
    if (!isCompared(Writers[Number]) || !HasHostCopy)
      return forget(Run);
    for (const HeldPart &Part : P.Held) {
      const Range Held = Part.Bytes.clip(Run);
      if (Held.empty())
        continue;
      noteHostWrite({Run.Low, Held.Low});
      noteDeviceWrite(*On, Held, Actual + (Held.Low - P.Start),
                      Writers[Number]);
      Run.Low = Held.High;
    }
    noteHostWrite(Run);
  });
}

void Comparison::close() {
  Real.settle();
  SharesAtomics = hasCompany();
  std::vector<std::byte> Actual(PageBytes);
  for (ShadowPage *P : Memory.written()) {
    if (P->IsForeign)
      for (const Range Each : P->Fetched.within())
        Real.read(Each, &Actual[Each.Low - P->Start]);
    else
      Real.read(P->bytes(), Actual.data());
    compare(*P, Actual.data());
    if (IsFollowed && !P->IsForeign)
      record(*P, Actual.data());
  }
  for (const Result &Each : Results)
    if (!HasGivenUp && Each.Names.Where.Line != 0 && isCompared(Each.Names) &&
        !agree(Each.Names, Each.Expected.data(), Each.Actual.data(),
               Each.Bound))
      differ(Each.Names, Each.Names.Pattern, Each.Expected.data(),
             Each.Actual.data(), Each.Bound);
  // The plan may have stored where the sequential run did not.
  if (HasGivenUp && IsFollowed && On)
    forgetHeld(*On);
  if (Clock.isExhausted() && isNew(Where))
    warn(describe(Where) + ": autocompare: a nest has too many iterations for "
                           "all of them to be checked for independence");
}

} // namespace acccc::runtime::compare
