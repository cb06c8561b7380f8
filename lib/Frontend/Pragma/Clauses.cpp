#include "Frontend/Pragma/Clauses.h"

#include "Frontend/Data/Sections.h"
#include "Frontend/Lower/Region.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace acccc {
namespace {

/// What `*` stands for in a `tile` clause.
constexpr std::int64_t DefaultTile = 32;
constexpr std::int64_t LargestCount = 1 << 30;

class Interpreter {
public:
  Interpreter(const Marker &M, const ASTContext &Context, const Options &Opts,
              Diagnoser &Diags)
      : M(M), D(M.syntax()), Context(Context), Opts(Opts), Diags(Diags) {}

  ClauseMeaning run(Directive::Reading Usual) {
    const bool FollowsOthers = Opts.offloads() && D.Bounds == Directive::Either;
    Out.Attached = {.Where = M.Source->where(),
                    .Source = M.Source,
                    .Operands = M.Operands,
                    .Spelling = D.Spec->Spelling,
                    .IsRegion = D.is(part::Compute),
                    .IsLoop = D.is(part::Loop),
                    .Holds = Opts.offloads() &&
                             D.is(part::Data | part::Declare | part::HostData),
                    .Moves =
                        Opts.offloads() && (D.is(part::Executable) ||
                                            D.find(ClauseKind::UpdateDevice) ||
                                            D.find(ClauseKind::UpdateHost)),
                    .HasLastIndices = (FollowsOthers ? Usual : D.Bounds) ==
                                      Directive::LastIndices,
                    .Body = M.Body,
                    .Schedule = {.Spelling = D.Spec->Spelling}};
    if (M.Operands.size() != D.Operands.size() || !checkOperands())
      return std::move(Out);
    if (D.is(part::Setting)) {
      note(RemarkKind::ClauseFollowed,
           D.textOf({0, unsigned(D.Tokens.size())}));
      return std::move(Out);
    }
    for (const Clause &C : D.Clauses) {
      if (Opts.offloads() ? D.appliesToDevice(C)
                          : D.appliesTo(C, {"multicore", "host"}))
        interpret(C);
      else
        note(RemarkKind::NoEffect, C);
    }
    if (D.Clauses.empty() && D.is(part::Data))
      note(Opts.offloads() ? RemarkKind::NoEffect : RemarkKind::NothingMoved,
           D.Spec->Name.str());
    return std::move(Out);
  }

private:
  const Marker &M;
  const Directive &D;
  const ASTContext &Context;
  const Options &Opts;
  Diagnoser &Diags;
  ClauseMeaning Out;

  const clang::Expr *expr(OperandId Id) const {
    return Id ? M.Operands[*Id] : nullptr;
  }
  SourceLocation placeOf(unsigned Id) const {
    return M.Source->Places[D.Operands[Id].Tokens.Begin];
  }
  std::string textOf(unsigned Id) const {
    return D.textOf(D.Operands[Id].Tokens);
  }
  std::string nameOf(QualType T) const {
    return "'" + T.getAsString(Context.getPrintingPolicy()) + "'";
  }

  bool fail(unsigned Id, const Twine &Message) {
    Diags.error(placeOf(Id), Message);
    return false;
  }

  void note(RemarkKind Kind, std::string Text) {
    Out.Notes.push_back({.Kind = Kind,
                         .Where = spanOf(Context, M.Source->where()),
                         .Arguments = {std::move(Text)}});
  }
  void note(RemarkKind Kind, const Clause &C) {
    note(Kind, D.textOf(C.Tokens));
  }

  std::optional<std::int64_t> constant(OperandId Id) const {
    const clang::Expr *E = expr(Id);
    clang::Expr::EvalResult Result;
    if (!E || !E->EvaluateAsInt(Result, Context))
      return std::nullopt;
    return Result.Val.getInt().tryExtValue();
  }

  bool checkOperand(unsigned Id) {
    const clang::Expr *E = M.Operands[Id];
    const QualType T = E->getType();
    const Operand::Role Use = D.Operands[Id].Use;
    if (Use == Operand::Variable)
      return (E->isGLValue() && !T->isFunctionType()) || isa<CXXThisExpr>(E) ||
             fail(Id, "expected a variable, a member or an array section");
    // A class may convert to what is needed.
    if (T->isRecordType() && Context.getLangOpts().CPlusPlus &&
        Use != Operand::Count)
      return true;
    if (Use == Operand::Condition)
      return T->isScalarType() || T->isArrayType() || T->isAtomicType() ||
             fail(Id, "a condition cannot have type " + nameOf(T));
    if (!T.getAtomicUnqualifiedType()->isIntegralOrEnumerationType())
      return fail(Id, "expected an integer, not " + nameOf(T));
    if (Use == Operand::Integer)
      return true;
    const std::optional<std::int64_t> Value = constant(Id);
    if (!Value)
      return Use == Operand::Width || fail(Id, "expected a constant");
    return (*Value > 0 && *Value <= LargestCount) ||
           fail(Id, "expected a number from 1 to " + Twine(LargestCount) +
                        ", not " + Twine(*Value));
  }

  bool checkOperands() {
    bool AreKnown = true;
    for (unsigned Id = 0; Id < M.Operands.size(); ++Id)
      AreKnown &= !M.Operands[Id]->isInstantiationDependent() &&
                  !M.Operands[Id]->containsErrors() && checkOperand(Id);
    return AreKnown;
  }

  /// Whether a section's bounds, as far as they are constants, make sense.
  /// IsCut says that the section will be cut to fit its array.
  bool checkBounds(const Item &I, const Item::Dimension &Bounds, QualType T,
                   bool IsCut) {
    const std::optional<std::int64_t> Start =
        Bounds.Start ? constant(Bounds.Start) : 0;
    const std::optional<std::int64_t> Limit = constant(Bounds.Limit);
    if (!Bounds.Limit)
      return (T->isArrayType() && !T->isIncompleteArrayType()) ||
             fail(I.Base, "the section of '" + textOf(I.Base) +
                              "' needs an upper bound: its size is not known");
    if (!Start || !Limit)
      return true;
    const Wide End = Wide(*Limit) + (Bounds.IsInclusive ? 1 : *Start);
    if (End < *Start)
      return fail(*Bounds.Limit, "the section ends before it starts");
    const ConstantArrayType *Array = Context.getAsConstantArrayType(T);
    // A last member of one element or none stands for a flexible one.
    if (!Array || Array->getZExtSize() <= 1 ||
        (*Start >= 0 && End <= Wide(Array->getZExtSize())))
      return true;
    if (IsCut)
      return true;
    Diags.warnIgnored(placeOf(*Bounds.Limit), textOf(I.Base),
                      "the section goes outside its " +
                          Twine(Array->getZExtSize()) + " elements" +
                          (Bounds.IsInclusive
                               ? ", since its second bound is the last index"
                               : ""));
    return false;
  }

  /// Gives the type of the elements; null if the section is of no use.
  QualType readSection(const Item &I, ClauseItem &Result) {
    QualType T = declaredType(Result.Base);
    const bool IsMoved = Opts.offloads() && namesData(Result.action());
    for (Item::Dimension Bounds : I.Dimensions) {
      Bounds.IsInclusive |= Out.Attached.HasLastIndices;
      const QualType Contents =
          IsMoved && Result.Dimensions.empty() ? contentsOf(T) : QualType();
      if (!Contents.isNull())
        T = Context.getPointerType(Contents);
      if (T->isRecordType() && Context.getLangOpts().CPlusPlus)
        return {};
      if (!T->isPointerType() && !T->isArrayType()) {
        fail(I.Base, "a section needs an array or a pointer, not " + nameOf(T));
        return {};
      }
      if ((Bounds.Limit || Contents.isNull()) &&
          !checkBounds(I, Bounds, T, IsMoved))
        return {};
      Result.Dimensions.push_back(
          {expr(Bounds.Start), expr(Bounds.Limit), Bounds.IsInclusive});
      T = T->isPointerType() ? T->getPointeeType()
                             : Context.getAsArrayType(T)->getElementType();
    }
    return Context.getBaseElementType(T);
  }

  void checkReduction(const Item &I, StringRef Operator, QualType T) {
    const bool IsBitwise = llvm::is_contained({"&", "|", "^"}, Operator);
    const bool IsOrdered = Operator == "min" || Operator == "max";
    if (T.isConstQualified())
      fail(I.Base, "the reduction variable '" + textOf(I.Base) + "' is const");
    else if (!T->isRecordType() &&
             (!T->isArithmeticType() || (IsBitwise && !T->isIntegerType()) ||
              (IsOrdered && T->isAnyComplexType())))
      fail(I.Base, "the reduction operator '" + Operator +
                       "' does not apply to " + nameOf(T));
  }

  void readItems(const Clause &C, std::vector<ClauseItem> &Into) {
    const bool IsData = namesData(C.Spec->Kind);
    for (const Item &I : C.Items) {
      ClauseItem Result{.Name = textOf(I.Base),
                        .Base = expr(I.Base),
                        .From = &C,
                        .Syntax = &I};
      const QualType Element = readSection(I, Result);
      if (Element.isNull() && IsData) {
        if (Opts.offloads() && !Diags.sawError())
          Diags.warnIgnored(placeOf(I.Base), Result.Name,
                            "the layout of its class is not known");
        continue;
      }
      if (IsData)
        Result.Size = extentOf(Result, Context);
      if (Element.isNull())
        Result.Dimensions.clear();
      if (C.Spec->Kind == ClauseKind::Reduction) {
        Result.Operator = C.Words.front() == "-" ? "+" : C.Words.front();
        if (!Element.isNull())
          checkReduction(I, C.Words.front(), Element);
      }
      Into.push_back(std::move(Result));
    }
  }

  void checkItems(const Clause &C) {
    std::vector<ClauseItem> Unused;
    readItems(C, Unused);
  }

  /// A width that the planner can use; 0 if the choice is left to it.
  std::int64_t widthOf(const Clause &C, const Clause::Value &V) {
    const bool IsWidth = V.Label != "static" && V.Label != "dim";
    const std::optional<std::int64_t> Width = constant(V.Id);
    if (!IsWidth)
      note(RemarkKind::NoEffect, "'" + V.Label + ":' in " + D.textOf(C.Tokens));
    else if (V.Id && !Width)
      note(RemarkKind::RegionNote, "The size in " + D.textOf(C.Tokens) +
                                       " is no constant: the compiler chooses");
    return IsWidth ? Width.value_or(0) : 0;
  }

  void addLevel(ScheduleClause::Level Kind, const Clause &C) {
    ScheduleClause Level{.Kind = Kind};
    for (const Clause::Value &V : C.Values)
      Level.Width = std::max(Level.Width, widthOf(C, V));
    Out.Attached.Schedule.Levels.push_back(Level);
  }

  void assertAtLeast(LoopSchedule::Claim Claim) {
    LoopSchedule::Claim &Assertion = Out.Attached.Schedule.Assertion;
    Assertion = std::max(Assertion, Claim);
  }

  std::int64_t countOf(const Clause &C) const {
    return constant(C.Values.front().Id).value_or(1);
  }

  /// The product of C's values, if the target has a use for it; else 0.
  std::int64_t launchSizeOf(const Clause &C) {
    if (!Opts.offloads()) {
      note(RemarkKind::NoEffect, C);
      return 0;
    }
    std::int64_t Product = 1;
    for (const Clause::Value &V : C.Values)
      Product = std::int64_t(
          std::clamp<Wide>(Wide(Product) * widthOf(C, V), 0, LargestCount));
    return Product;
  }

  /// With a device, the remarks come when it is known what the clause does.
  void readData(const Clause &C) {
    readItems(C, Out.Attached.Data);
    if (!Opts.offloads())
      note(RemarkKind::NothingMoved, C);
  }

  void readCondition(const Clause &C) {
    if (D.is(part::Compute))
      Out.Condition = Opts.offloads() ? RegionCondition.str() : D.argumentOf(C);
    else if (!Opts.offloads())
      note(RemarkKind::NoEffect, C);
  }

  void interpret(const Clause &C) {
    if (namesData(C.Spec->Kind))
      return readData(C);
    LoopSchedule &Schedule = Out.Attached.Schedule;
    switch (C.Spec->Kind) {
    case ClauseKind::Async:
    case ClauseKind::Wait:
    case ClauseKind::Default:
    case ClauseKind::Finalize:
    case ClauseKind::IfPresent:
      if (!Opts.offloads())
        note(RemarkKind::NoEffect, C);
      break;
    case ClauseKind::DeviceHint:
      checkItems(C);
      note(RemarkKind::NoEffect, C);
      break;
    case ClauseKind::Cache:
      readItems(C, Out.Cached);
      if (!Opts.offloads())
        note(RemarkKind::NoEffect, C);
      break;
    case ClauseKind::NumGangs:
      Out.Attached.Gangs = launchSizeOf(C);
      break;
    case ClauseKind::VectorLength:
      Out.Attached.VectorLength = launchSizeOf(C);
      break;
    case ClauseKind::Private:
      readItems(C, D.is(part::Loop) ? Out.Attached.Private : Out.Attached.Own);
      break;
    case ClauseKind::FirstPrivate:
      readItems(C, Out.Attached.Own);
      break;
    case ClauseKind::NumWorkers:
      note(RemarkKind::NoEffect, C);
      break;
    case ClauseKind::Reduction:
      readItems(C, Out.Attached.Reductions);
      break;
    case ClauseKind::If:
      readCondition(C);
      break;
    case ClauseKind::Self:
      if (Opts.offloads())
        Out.Condition = RegionCondition.str();
      else
        note(RemarkKind::NoEffect, C);
      break;
    case ClauseKind::Host:
      addLevel(ScheduleClause::Host, C);
      break;
    case ClauseKind::Parallel:
      assertAtLeast(LoopSchedule::UnlessProven);
      [[fallthrough]];
    case ClauseKind::Gang:
      addLevel(ScheduleClause::Parallel, C);
      break;
    case ClauseKind::Worker:
      addLevel(ScheduleClause::Worker, C);
      break;
    case ClauseKind::Vector:
      addLevel(ScheduleClause::Vector, C);
      break;
    case ClauseKind::Seq:
      addLevel(ScheduleClause::Seq, C);
      break;
    case ClauseKind::Independent:
      assertAtLeast(LoopSchedule::Independent);
      break;
    case ClauseKind::Unroll:
      (Schedule.Levels.empty() ? Schedule.Unroll
                               : Schedule.Levels.back().Unroll) = countOf(C);
      break;
    case ClauseKind::Kernel:
      Schedule.IsKernel = true;
      break;
    case ClauseKind::Collapse:
      Schedule.Collapse = countOf(C);
      break;
    case ClauseKind::Tile:
      // OpenACC gives the innermost loop's size first.
      for (const Clause::Value &V : llvm::reverse(C.Values)) {
        const std::int64_t Size = widthOf(C, V);
        Out.Tiles.push_back(Size != 0 ? Size : DefaultTile);
      }
      Schedule.Tile = Out.Tiles.front();
      break;
    default:
      break;
    }
  }
};

} // namespace

ClauseMeaning interpretClauses(const Marker &M, Directive::Reading Usual,
                               const ASTContext &Context, const Options &Opts,
                               Diagnoser &Diags) {
  return Interpreter(M, Context, Opts, Diags).run(Usual);
}

} // namespace acccc
