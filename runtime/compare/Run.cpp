// The sequential run of a comparison, with the checks that need no plan.
#include "compare/Comparison.h"
#include "compare/Ledger.h"
#include "compare/Tolerance.h"

#include <cstring>

namespace acccc::runtime::compare {
namespace {

/// A call of the library would take longer than all the rest of a store.
template <class Function> auto withSize(std::size_t Bytes, Function Use) {
  return Bytes == sizeof(long)  ? Use(sizeof(long))
         : Bytes == sizeof(int) ? Use(sizeof(int))
                                : Use(Bytes);
}

} // namespace

Element Access::namesAt(Address At, Address Base) const {
  Element Now = Names;
  std::ranges::copy(shape, Now.Shape.begin());
  Now.Base = Base;
  Now.Phase = At & (Names.Bytes - 1);
  return Now;
}

Access &Comparison::addAccess(const Element &Names, unsigned Levels) {
  Access &New = Accesses.emplace_back();
  New.Owner = this;
  New.Names = Names;
  New.Names.Where.Function = Where.Function;
  New.Levels = choices().ChecksLoops ? Levels : 0;
  return New;
}

void Comparison::startLoop(int Level, const char *Counter, const Site &Loop) {
  if (Level == 0 && Clock.now() > UINT32_MAX / 4) {
    Memory.clearStamps();
    Clock.restart();
  }
  Clock.startLoop(Level, Counter, Loop);
}

void Comparison::doubt(const Site &At, const char *Why) {
  if (Doubt)
    return;
  Doubt = Why;
  DoubtAt = {At.File, "", At.Line};
}

void Comparison::expect(Access &A, int Line) {
  Result &New = Results.emplace_back(A.Names);
  New.Names.Where.Line = Line;
  std::memcpy(New.Expected.data(), A.value, sizeof A.value);
  New.Bound = A.bound;
}

bool Comparison::openWindow(Access &A, ShadowPage &P, bool Stores) {
  if (A.Levels != 0 || P.IsForeign || (!Stores && (P.IsSuspect || P.IsScratch)))
    return false;
  const bool HasBounds = !P.Bounds.empty();
  if ((Stores || HasBounds) && A.Names.Bytes != 1U << P.Shift)
    return false;
  if (!Stores && HasBounds && !A.Names.isFloating())
    return false;
  A.low = P.Start;
  A.span = PageBytes;
  A.shift = addressOf(P.Values) - P.Start;
  A.bounds = HasBounds ? P.Bounds.data() : nullptr;
  A.writers = P.Writers.data();
  return true;
}

void Comparison::closeWindows() {
  for (Access &Each : Accesses)
    Each.span = 0;
}

const void *Comparison::load(Access &A, Address At, Address Base) {
  ShadowPage &P = Memory.page(At);
  if (openWindow(A, P, /*Stores=*/false) && (At & (A.Names.Bytes - 1)) == 0) {
    A.bound = P.boundOf(P.cellOf(At));
    return P.at(At);
  }
  const Range Bytes = {At, At + A.Names.Bytes};
  A.bound = 0;
  if (Bytes.High <= P.Start + PageBytes) {
    inspectLoad(A, P, Bytes, At, Base);
    return P.at(At);
  }
  forEachPiece(Bytes, [&](Range Piece) {
    inspectLoad(A, Memory.page(Piece.Low), Piece, At, Base);
  });
  Memory.read(Bytes, A.bytes());
  return A.value;
}

inline __attribute__((always_inline)) void
Comparison::inspectLoad(Access &A, ShadowPage &P, Range Piece, Address At,
                        Address Base) {
  if (P.IsForeign)
    Memory.fetch(P, Piece);
  fit(P, Piece);
  const std::size_t Last = P.cellOf(Piece.High - 1);
  for (std::size_t Cell = P.cellOf(Piece.Low); Cell <= Last; ++Cell) {
    if (!P.Bounds.empty() && P.Bounds[Cell] != 0) {
      A.bound = std::max(A.bound, P.boundOf(Cell));
      if (!A.Names.isFloating())
        doubt(A.Names.Where, "uses the bits of a rounded value");
    }
    if ((P.IsSuspect || P.IsScratch) &&
        (P.Writers.empty() || P.Writers[Cell] == 0)) {
      if (!P.IsScratch)
        checkFreshness(A.namesAt(At, Base), P, P.Start + (Cell << P.Shift));
      else if (!A.Names.has(acccc_stand_in))
        doubt(A.Names.Where, "reads a local array that has no value");
    }
    if (A.Levels == 0)
      continue;
    if (!P.Written.empty())
      if (const int Level = Clock.levelOf(P.Written[Cell], A.Levels);
          Level != Iterations::None)
        failFlow(A.namesAt(At, Base), At, Level, P.Written[Cell],
                 Writers[P.Writers[Cell]]);
    // A read by an earlier iteration is the one that a store would meet.
    if (Stamp &Read = P.need(P.Read)[Cell];
        Clock.levelOf(Read, A.Levels) == Iterations::None)
      Read = Clock.now();
  }
}

/// At is a byte that this run has not written.
void Comparison::checkFreshness(const Element &Names, const ShadowPage &P,
                                Address At) {
  const Range Cell = {At, At + (1U << P.Shift)};
  const Range Whole = Names.around(At);
  const HeldPart *const Held = P.heldAt(At);
  if (!Held)
    return noteHostRead(Cell, Names.Kind, Names.Where);
  const bool IsUndefined = P.Undefined.overlaps(Cell);
  if (IsUndefined && Names.has(acccc_any_bytes | acccc_unspecified)) {
    HasReadUndefined = true;
    return;
  }
  const std::string Advice = IsUndefined
                                 ? "an 'update device' or a 'copyin' is missing"
                                 : judgeDeviceRead(Cell, P.at(At), *Held);
  if (Advice.empty())
    return;
  Value OfDevice = {}, Right = {};
  Memory.read(Whole, OfDevice.data());
  const std::string Name = Names.name(Whole.Low);
  if (IsUndefined)
    fail(Names.Where,
         format("autocompare: the device reads %s, which has no value there; "
                "the host has %s\nacccc: note: %s",
                Name.c_str(), Names.show(OfDevice.data()).c_str(),
                Advice.c_str()));
  readSequential(Whole, Right.data());
  fail(Names.Where,
       format("autocompare: the device reads %s = %s, but the sequential "
              "program reads %s\nacccc: note: %s",
              Name.c_str(), Names.show(OfDevice.data()).c_str(),
              Names.show(Right.data()).c_str(), Advice.c_str()));
}

std::uint32_t Comparison::enter(Access &A, Address At, Address Base) {
  const auto [Found, IsNew] =
      Numbers.try_emplace({&A, Base, At & (A.Names.Bytes - 1)}, Writers.size());
  if (IsNew)
    Writers.push_back(A.namesAt(At, Base));
  return Found->second;
}

void Comparison::store(Access &A, Address At, Address Base) {
  const Range Bytes = {At, At + A.Names.Bytes};
  if (const Element &Last = Writers[A.writer];
      A.writer == 0 || Last.Base != Base ||
      Last.Phase != (At & (A.Names.Bytes - 1)))
    A.writer = enter(A, At, Base);
  forEachPiece(Bytes, [&](Range Piece) {
    ShadowPage &P = Memory.page(Piece.Low);
    if (P.IsForeign)
      Memory.fetch(P, Piece);
    if (P.Writers.empty()) {
      Memory.prepareToWrite(P);
      closeWindows();
    }
    const std::byte *const New = A.bytes() + (Piece.Low - At);
    // Of a long double's bytes, only ten count.
    const bool Changes =
        A.Levels != 0 &&
        withSize(Piece.size(),
                 [&](std::size_t Size) {
                   return std::memcmp(P.at(Piece.Low), New, Size) != 0;
                 }) &&
        (A.Names.Kind != acccc_real || Piece.size() < sizeof(long double) ||
         realAt(P.at(Piece.Low), Piece.size()) != realAt(New, Piece.size()));
    storePiece(A, P, Piece, At, Changes);
    withSize(Piece.size(), [&](std::size_t Size) {
      return std::memcpy(P.at(Piece.Low), New, Size);
    });
    A.base = bytesAt(Base);
    if (Writers[A.writer].Phase != 0 || !openWindow(A, P, /*Stores=*/true))
      A.span = 0;
  });
}

/// A store of the value that is there does no harm, in whatever order it comes.
inline __attribute__((always_inline)) void
Comparison::storePiece(Access &A, ShadowPage &P, Range Piece, Address At,
                       bool Changes) {
  fit(P, Piece);
  const std::uint32_t Bound = acccc_pack_bound(A.bound);
  if (Bound != 0 && P.Bounds.empty()) {
    P.need(P.Bounds);
    closeWindows();
  }
  const std::size_t Last = P.cellOf(Piece.High - 1);
  for (std::size_t Cell = P.cellOf(Piece.Low); Cell <= Last; ++Cell) {
    if (A.Levels != 0) {
      Stamp &Written = P.need(P.Written)[Cell];
      const int Level = Clock.levelOf(Written, A.Levels);
      if (Changes && !A.Names.has(acccc_flow_only)) {
        if (Level != Iterations::None)
          failOverwrite(A, At, Level, Written, &Writers[P.Writers[Cell]]);
        if (!P.Read.empty())
          if (const int Met = Clock.levelOf(P.Read[Cell], A.Levels);
              Met != Iterations::None)
            failOverwrite(A, At, Met, P.Read[Cell], nullptr);
      }
      if (Changes || Level != Iterations::None)
        Written = Clock.now();
    }
    P.Writers[Cell] = A.writer;
    if (!P.Bounds.empty())
      P.Bounds[Cell] = Bound;
  }
}

void Comparison::failFlow(const Element &Names, Address At, int Level,
                          Stamp Then, const Element &Writer) {
  const Range Bytes = {At, At + Names.Bytes};
  Value Now = {}, Before = {};
  Memory.read(Bytes, Now.data());
  std::string What =
      format("%s reads %s = %s, which %s stored at line %d",
             Clock.name(Level, Clock.now()).c_str(), Names.name(At).c_str(),
             Names.show(Now.data()).c_str(), Clock.name(Level, Then).c_str(),
             Writer.Where.Line);
  if (!Memory.page(At).IsScratch) {
    readReal(Bytes, Before.data());
    What += "; before the region it was " + Names.show(Before.data());
  }
  failLoop(Names, Level, What);
}

/// Writer is null if the other iteration has only read.
void Comparison::failOverwrite(Access &A, Address At, int Level, Stamp Then,
                               const Element *Writer) {
  const Element &Names = Writers[A.writer];
  Value Old = {};
  Memory.read({At, At + Names.Bytes}, Old.data());
  failLoop(
      Names, Level,
      format("%s stores %s = %s, where %s %s %s%s",
             Clock.name(Level, Clock.now()).c_str(), Names.name(At).c_str(),
             Names.show(A.bytes()).c_str(), Clock.name(Level, Then).c_str(),
             Writer ? "stored" : "read", Names.show(Old.data()).c_str(),
             Writer ? format(" at line %d", Writer->Where.Line).c_str() : ""));
}

void Comparison::failLoop(const Element &Names, int Level,
                          const std::string &What) const {
  fail(Names.Where,
       format("autocompare: %s\nacccc: note: the loop at %s %s; its region is "
              "at line %d",
              What.c_str(), describe(Clock.siteOf(Level)).c_str(),
              Names.has(acccc_private)
                  ? "declares that private, but this iteration has not set it"
                  : "is declared independent, but is not",
              Where.Line));
}

} // namespace acccc::runtime::compare
