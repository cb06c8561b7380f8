#include "Analysis/Measures/Footprint.h"

#include "Analysis/Guards/Guard.h"
#include "Analysis/Guards/Inspector.h"
#include "Analysis/Measures/Wording.h"
#include "Analysis/Slice.h"

#include "llvm/ADT/STLExtras.h"

namespace acccc {
namespace {

/// Accesses that make one section.
struct Group {
  const Access *First;
  /// All of these hold if any of the accesses is made.
  std::set<Polynomial> When;
  bool IsLoose;
  Range Bytes;
  /// For stores that fill a box: they cover so many bytes from this offset.
  Polynomial Start;
  Wide Width = 0;
};

class FootprintFinder {
public:
  FootprintFinder(const Stmt &Loop, unsigned Fail,
                  const AnalysisSetting &Setting, SpanNote Note)
      : Code{Loop}, N(describeNest(Code, {}, {})), Symbols(N.Symbols),
        Checks(N), Inspect(Code, N, Setting.Variables), Fail(Fail),
        Setting(Setting), Note(Note) {}

  Footprint run() {
    for (const Access &A : N.Accesses) {
      Out.Bases[A.Source.get()] =
          N.varies(A.Base) ? nullptr : Symbols[A.Base].Value;
      if (N.varies(A.Base))
        addSpans(A);
      else if (!addRegular(A))
        addIrregular(A);
    }
    for (const Group &Each : Groups)
      Out.Sections.push_back(sectionOf(Each));
    Out.Bounds = Checks.build(Fail, Setting.Variables);
    return std::move(Out);
  }

private:
  Wide objectBytes(Symbol Base) const {
    const Var V = N.variableOf(Base);
    return V && V->IsObject && !Setting.Reassigned.contains(V) ? V->ObjectBytes
                                                               : 0;
  }

  /// Stores to neighbouring members of a record count as one wide store.
  bool widen(Group &G, const Access &A) const {
    const std::optional<Wide> Gap = (A.Offset - G.Start).asConstant();
    if (!Gap || *Gap > G.Width || *Gap < -A.Ty.Bytes ||
        A.At.Loops.back().Loop != G.First->At.Loops.back().Loop)
      return false;
    G.Start += std::min<Wide>(*Gap, 0);
    G.Width = std::max(G.Width, *Gap + A.Ty.Bytes) - std::min<Wide>(*Gap, 0);
    return true;
  }

  bool addRegular(const Access &A) {
    std::optional<Range> Bytes = rangeOf(A.Offset, A.At, Symbols);
    Guard Trial = Checks;
    if (!Bytes || !Trial.requireNeeds(A.At))
      return false;
    Checks = std::move(Trial);
    Bytes->High += A.Ty.Bytes;
    Group New{.First = &A,
              .When = conditionsOf(A, Symbols),
              .IsLoose = !fillsBox(A, Symbols),
              .Bytes = *Bytes,
              .Start = A.Offset};
    New.Width = A.IsWrite && !New.IsLoose ? A.Ty.Bytes : 0;
    const Facts Given(New.When.begin(), New.When.end());
    for (Group &Old : Groups)
      if (Old.First->Base == A.Base && Old.First->IsWrite == A.IsWrite &&
          Old.IsLoose == New.IsLoose && Old.When == New.When &&
          (New.Width == 0 || widen(Old, A))) {
        Old.Bytes = {Symbols.least(Old.Bytes.Low, Bytes->Low, Given),
                     Symbols.greatest(Old.Bytes.High, Bytes->High, Given)};
        return true;
      }
    Groups.push_back(std::move(New));
    return true;
  }

  void addIrregular(const Access &A) {
    UsedSection Section{.Source = A.Source,
                        .Base = Symbols[A.Base].Value,
                        .IsWritten = A.IsWrite};
    if (const Wide Bytes = objectBytes(A.Base)) {
      Section.Low = index(0);
      Section.High = index(Bytes);
      describe(Section, A, {0, Bytes}, Symbols);
    } else if (isUpdate(A)) {
      Section = Out.Sections.back();
      Section.IsWritten = true;
      Section.Inspection.clear();
    } else if (const std::optional<Range> Bytes = inspect(A)) {
      Section.IsIrregular = true;
      Guard Own(N);
      // The loop may round an index to the other side than its inspection does.
      const Wide Margin = usesRounding(Bytes->Low) ? A.Ty.Bytes : 0;
      Section.Low = valueOf(Bytes->Low - Margin, "low", Own);
      Section.High = valueOf(Bytes->High + A.Ty.Bytes + Margin, "high", Own);
      Section.Inspection = Own.build(Fail, Setting.Variables);
    }
    Out.Sections.push_back(std::move(Section));
    LastIrregular = &A;
  }

  /// Whether A stores just where the last irregular access loads.
  bool isUpdate(const Access &A) const {
    const Access *Load = LastIrregular;
    return Load && A.IsWrite && Load->Site == A.Site && Load->Ty == A.Ty &&
           same(Load->Address, A.Address) &&
           isInteger(reaches(A.Site->value(),
                             [&](const Expr &E) {
                               return E->Source == Load->Source;
                             }),
                     1);
  }

  bool usesRounding(const Polynomial &Inspected) const {
    bool Found = false;
    forEachNode(Symbols[Inspected.leading().first[0]].Inspection,
                [&](const Expr &E) {
                  Found |= E->Ty.isFloating() &&
                           (E->Kind == Op::Mul || E->Kind == Op::Maths);
                });
    return Found;
  }

  std::optional<Range> inspect(const Access &A) {
    return Note && !A.At.Loops.empty() ? Inspect.rangeOf(A) : std::nullopt;
  }

  void addSpans(const Access &A) {
    const auto AddSpan = [&](const Expr &At, const Expr &Least,
                             const Expr &Most) {
      const Expr Start = convert(IndexType, At);
      return only(Note(
          *A.Source, A.IsWrite, binary(Op::Add, Start, Least),
          binary(Op::Add, Start, binary(Op::Add, Most, index(A.Ty.Bytes)))));
    };
    std::optional<Block> Spans = Note && !A.At.Loops.empty()
                                     ? Inspect.forEachSpan(A, AddSpan)
                                     : std::nullopt;
    if (Spans)
      append(Out.Spans, std::move(*Spans));
    else
      Out.Lost.push_back(A.Source);
  }

  Expr valueOf(const Polynomial &P, const std::string &Name, Guard &By) {
    if (const std::optional<Wide> Constant = P.asConstant())
      return index(*Constant);
    const auto [Found, IsNew] = Values.try_emplace(P);
    if (IsNew) {
      Found->second = Setting.Variables.add(Name, IndexType);
      By.compute(Found->second, P);
    }
    return read(Found->second);
  }

  /// Sees the stores of G as rows, if two dimensions are enough.
  void findRows(const Group &G, UsedSection &Section) {
    struct Side {
      Polynomial Step;
      Polynomial Trips;
    };
    std::vector<Side> Sides;
    for (const Level &L : G.First->At.Loops)
      if (const Polynomial Step = G.Start.multiplesOf({L.Counter});
          !Step.isZero())
        Sides.push_back({Step, Symbols[L.Counter].Uppers[0] -
                                   Symbols[L.Counter].Lowers[0] + 1});
    Polynomial Row = G.Width;
    for (;;) {
      const auto Next = llvm::find_if(Sides, [&](const Side &Each) {
        return Each.Step == Row || Each.Step == -Row;
      });
      if (Next == Sides.end())
        break;
      Row = Row * Next->Trips;
      Sides.erase(Next);
    }
    if (Sides.size() > 1)
      return;
    const Side Outer = Sides.empty() ? Side{0, 1} : Sides[0];
    Section.RowBytes = valueOf(Row, "row_bytes", Checks);
    Section.Stride =
        valueOf(Symbols.greatest(Outer.Step, -Outer.Step), "stride", Checks);
    Section.Rows = valueOf(Outer.Trips, "rows", Checks);
  }

  UsedSection sectionOf(const Group &G) {
    const Access &A = *G.First;
    UsedSection Section{.Source = A.Source,
                        .Base = Symbols[A.Base].Value,
                        .IsWritten = A.IsWrite,
                        .IsLoose = G.IsLoose};
    Range Bytes = G.Bytes;
    if (const Wide Whole = objectBytes(A.Base); Whole != 0 && G.IsLoose) {
      const Polynomial Room =
          Symbols.least(Symbols.least(Bytes.Low, Whole - Bytes.High), 0);
      Section.IsCut =
          convert(BoolType, valueOf(Symbols.greatest(Room, -1), "cut", Checks));
      Bytes = {Symbols.greatest(Bytes.Low, 0),
               Symbols.least(Bytes.High, Whole)};
    }
    Section.Low = valueOf(Bytes.Low, "low", Checks);
    Section.High = valueOf(Bytes.High, "high", Checks);
    // Only the sign counts, and so no size is too large.
    Polynomial Lack = 0;
    for (const Polynomial &Each : G.When)
      Lack = Symbols.least(Lack, Each);
    Section.When =
        binary(Op::Equal, valueOf(Symbols.greatest(Lack, -1), "lack", Checks),
               index(0));
    if (G.Width != 0)
      findRows(G, Section);
    describe(Section, A, G.Bytes, Symbols);
    return Section;
  }

  const Block Code;
  Nest N;
  SymbolTable &Symbols;
  Guard Checks;
  Inspector Inspect;
  unsigned Fail;
  const AnalysisSetting &Setting;
  SpanNote Note;
  std::vector<Group> Groups;
  const Access *LastIrregular = nullptr;
  std::map<Polynomial, Var> Values;
  Footprint Out;
};

} // namespace

void distinguishAccesses(Stmt &Loop) {
  const auto CopyOf = [](const std::shared_ptr<const Reference> &Source) {
    return std::make_shared<const Reference>(Source ? *Source : Reference());
  };
  const std::function<Expr(const Expr &)> Renew = [&](const Expr &E) -> Expr {
    return E->Kind == Op::Load
               ? load(E->Ty, rewrite(E->Operands[0], Renew), CopyOf(E->Source))
               : nullptr;
  };
  rewriteExprs(Loop.Body, Renew);
  rewriteStmts(Loop.Body, [&](Stmt S) {
    if (S.Kind == Stmt::Store)
      S.Source = CopyOf(S.Source);
    return only(std::move(S));
  });
}

Footprint findFootprint(const Stmt &Loop, unsigned Fail,
                        const AnalysisSetting &Setting, SpanNote Note) {
  return FootprintFinder(Loop, Fail, Setting, Note).run();
}

} // namespace acccc
