// Breaks sections of any shape into the strided rectangles of a clause.

#include <acccc/sections.h>

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

namespace {

using Axes = std::span<const acccc_axis>;

struct Run {
  long Count;
  long Stride;
};

/// A part of one array: Bytes from Offset, repeated by each run.
struct Block {
  long Offset = 0;
  long Bytes = 0;
  /// Innermost first.
  std::vector<Run> Runs;
  /// The bytes at its end that may not exist.
  long Doubtful = 0;

  long span() const {
    long Total = Bytes;
    for (const Run &R : Runs)
      Total += (R.Count - 1) * R.Stride;
    return Total;
  }
};

/// The first index, and the one past the last.
std::pair<long, long> rangeOf(const acccc_axis &Axis) {
  const long End =
      Axis.limit + ((Axis.form & acccc_to_last) != 0 ? 1 : Axis.start);
  if (Axis.array_bytes < 0)
    return {Axis.start, End};
  const long Size = Axis.array_bytes / std::max(Axis.element_bytes, 1L);
  return {std::max(Axis.start, 0L),
          (Axis.form & acccc_to_end) != 0 ? Size : std::min(End, Size)};
}

/// Runs that follow on from each other become one. Bytes is 0 if it is empty.
Block blockOf(Axes Direct) {
  Block B{.Bytes = Direct.back().element_bytes};
  for (size_t At = Direct.size(); At-- > 0;) {
    const acccc_axis &Axis = Direct[At];
    const auto [First, End] = rangeOf(Axis);
    const Run Next{End - First, Axis.element_bytes};
    if (Next.Count <= 0)
      return {};
    B.Offset += First * Next.Stride;
    B.Doubtful = (Axis.form & acccc_maybe_one_less) != 0 ? B.span() : 0;
    if (B.Runs.empty() && B.Bytes == Next.Stride)
      B.Bytes *= Next.Count;
    else if (!B.Runs.empty() &&
             B.Runs.back().Count * B.Runs.back().Stride == Next.Stride)
      B.Runs.back().Count *= Next.Count;
    else if (Next.Count > 1)
      B.Runs.push_back(Next);
  }
  return B;
}

/// Visits what is left of B once all but its Kept innermost runs are unrolled.
template <class Visitor> void unroll(Block B, size_t Kept, Visitor &Visit) {
  if (B.Runs.size() <= Kept)
    return Visit(B);
  const Run Outer = B.Runs.back();
  B.Runs.pop_back();
  const long Doubtful = std::exchange(B.Doubtful, 0);
  for (long Left = Outer.Count; Left > 0; --Left, B.Offset += Outer.Stride) {
    if (Left == 1)
      B.Doubtful = std::min(Doubtful, B.span());
    unroll(B, Kept, Visit);
  }
}

class ClauseWriter {
public:
  ClauseWriter(void *Directive, const char *Name, const void *Array,
               const acccc_axis &Outermost)
      : Directive(Directive), Name(Name), Array(Array), Outermost(Outermost) {}

  void addSection(int Action, const void *Base, Axes All) const {
    const auto Rows =
        std::find_if(All.begin() + 1, All.end(), [](const acccc_axis &Axis) {
          return (Axis.form & acccc_behind_pointer) != 0;
        });
    const Block Direct = blockOf({All.begin(), Rows});
    if (!Base || Direct.Bytes == 0)
      return;
    if (Rows == All.end())
      return addBlock(Action, Base, Direct);
    addTable(Action, Base, Direct);
    const auto AddRows = [&](const Block &Entries) {
      for (long At = 0; At < Entries.Bytes; At += sizeof(void *))
        addSection(Action, acccc_pointer_in(Base, Entries.Offset + At),
                   {Rows, All.end()});
    };
    unroll(Direct, 0, AddRows);
  }

private:
  static bool allocates(int Action) {
    return (Action & acccc_action_mask) <= acccc_create;
  }

  void addTable(int Action, const void *Base, const Block &B) const {
    const int Kind = Action & acccc_action_mask;
    const int Flags = Action & (acccc_finalize | acccc_if_present);
    if (Kind == acccc_update_device || Kind == acccc_update_host)
      return;
    addBlock(Flags | (allocates(Action) ? acccc_copyin : Kind), Base, B);
    addBlock(Flags | acccc_attach, Base, B);
  }

  void addBlock(int Action, const void *Base, const Block &B) const {
    // A clause has two runs. The clauses for more must still share one copy.
    if (B.Runs.size() > 2 && allocates(Action))
      addBlock((Action & acccc_finalize) | acccc_create, Base,
               {.Offset = B.Offset, .Bytes = B.span(), .Doubtful = B.Doubtful});
    const auto AddClause = [&](Block Part) {
      Part.Runs.resize(2, {1, 0});
      acccc_clause(Directive, Action, Base, Part.Offset, Part.Bytes,
                   Part.Runs[0].Count, Part.Runs[0].Stride, Part.Runs[1].Count,
                   Part.Runs[1].Stride, Name);
      if (Part.Doubtful != 0)
        acccc_doubt_tail(Directive, Part.Doubtful);
      if (Base == Array && (Outermost.form & acccc_one_object) == 0)
        acccc_note_elements(Directive, Outermost.element_bytes);
    };
    unroll(B, 2, AddClause);
  }

  void *Directive;
  const char *Name;
  const void *Array;
  const acccc_axis &Outermost;
};

} // namespace

void acccc_section(void *Directive, int Action, const void *Base,
                   const acccc_axis *Axes, int Rank, const char *Name) {
  if (Directive)
    ClauseWriter(Directive, Name, Base, *Axes)
        .addSection(Action, Base, {Axes, static_cast<size_t>(Rank)});
}

void acccc_directive_finish(void *Directive) {
  if (void *Open = *static_cast<void **>(Directive))
    acccc_directive_start(Open);
  acccc_directive_close(Directive);
}

const void *acccc_pointer_in(const void *Object, long Offset) {
  const void *Pointer = nullptr;
  if (Object)
    std::memcpy(static_cast<void *>(&Pointer),
                static_cast<const char *>(Object) + Offset, sizeof Pointer);
  return Pointer;
}
