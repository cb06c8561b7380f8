#include "Frontend/Data/Directives.h"

#include "Frontend/Data/Actions.h"
#include "Frontend/Data/HostData.h"
#include "Frontend/Data/Scalars.h"
#include "Frontend/Data/Sections.h"
#include "Frontend/Literals.h"
#include "Frontend/Lower/Region.h"
#include "Frontend/Pragma/Reader.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace acccc {
namespace {

using llvm::formatv;
using enum ClauseKind;

/// Whether Base is a part of some object, which may be on the device.
bool isInMemory(const clang::Expr *Base) {
  const VarDecl *Variable = syntax::variableOf(Base);
  return Variable ? Variable->getType()->isReferenceType()
                  : !Base->refersToBitField();
}

class DirectiveWriter {
public:
  DirectiveWriter(const AttachedDirective &A, const DirectiveSetting &Setting,
                  const ASTContext &Context, Remarks &Out)
      : A(A), D(A.Source->Syntax), Setting(Setting), Context(Context), Out(Out),
        Where(spanOf(Context, A.Where)),
        Suffix(std::to_string(A.Where.getRawEncoding())) {}

  DirectiveCode write() {
    for (const ClauseItem &Item : A.Data)
      addItem(Item);
    addDefaults();
    declareVariables();
    const std::string Calls = waits() + directives();
    if (!Calls.empty())
      Code.Statement = formatv("if ({0}) {{ long acccc_queue = {1}; {2}}",
                               condition(), queue(), Calls);
    return std::move(Code);
  }

  DirectiveCode writeHostData(const DirectiveIndex &Index) {
    const std::string Handle = "acccc_data_" + Suffix;
    DeviceNames Names =
        nameDeviceAddresses(A, Handle, Index, Context.getLangOpts().CPlusPlus);
    for (const ClauseItem &Item : A.Data)
      remark(RemarkKind::ClauseFollowed, {written(Item)});
    return {.Declarations =
                formatv("void *{0} __attribute__((__cleanup__("
                        "acccc_directive_close))) = {1} ? {2} : 0; {3}",
                        Handle, condition(),
                        opened("host_data_construct", "acccc_sync"),
                        Names.Declarations),
            .Replacements = std::move(Names.Replacements)};
  }

private:
  const Clause *clause(ClauseKind Kind) const {
    return clauseForDevice(D, Kind);
  }
  std::string codeOf(unsigned Id) const {
    return "(" + D.codeOf(D.Operands[Id].Tokens) + ")";
  }
  void remark(RemarkKind Kind, std::vector<std::string> Arguments) {
    Out.push_back(
        {.Kind = Kind, .Where = Where, .Arguments = std::move(Arguments)});
  }

  bool isIgnored() const { return !Setting.WhyNothingIsHeld.empty(); }
  /// Whether it has a scope to close. None does if jumps may bypass it.
  bool isScoped() const {
    return Setting.Function && !D.is(part::Executable) && !isIgnored();
  }
  /// Code on the host cannot be queued, and must not be overtaken.
  bool hasQueue() const {
    return clause(Async) && !Setting.HasHostCode && !isIgnored();
  }

  void declareVariables() {
    constexpr const char *Scoped =
        "void *acccc_{0}_{1} __attribute__((__cleanup__({2}))) = 0; ";
    if (A.IsRegion && (clause(If) || clause(Self))) {
      const auto TruthOf = [&](const Clause *C,
                               const char *IfAbsent) -> std::string {
        if (!C)
          return IfAbsent;
        return C->Values.empty() ? "1" : D.argumentOf(*C);
      };
      Code.Declarations =
          formatv("int {0} = {1} && !{2} ? 1 : 0; ", RegionCondition,
                  TruthOf(clause(If), "1"), TruthOf(clause(Self), "0"));
    }
    if (isScoped())
      Code.Declarations +=
          formatv(Scoped, "data", Suffix, "acccc_directive_close");
    if (isScoped() && clause(UpdateHost))
      Code.Declarations +=
          formatv(Scoped, "update", Suffix, "acccc_directive_finish");
  }

  std::string condition() const {
    std::string Test = "1";
    if (A.IsRegion && (clause(If) || clause(Self)))
      Test = RegionCondition.str();
    else if (const Clause *C = clause(If))
      Test = D.argumentOf(*C);
    return Context.getLangOpts().CPlusPlus && Setting.Function
               ? "!__builtin_is_constant_evaluated() && " + Test
               : Test;
  }

  std::string askedQueue() const {
    const Clause *C = clause(Async);
    return C->Values.empty() ? "acccc_default_queue"
                             : "(long)" + codeOf(*C->Values.front().Id);
  }
  std::string queue() const { return hasQueue() ? askedQueue() : "acccc_sync"; }

  std::string waits() {
    std::string Calls;
    const auto WaitFor = [&](const std::string &Other, bool HasDevice = false) {
      Calls += formatv("acccc_wait{0}acccc_queue, {1}, {2}); ",
                       HasDevice ? "_on(acccc_device, " : "(", Other,
                       placeText(Where));
    };
    if (clause(Async) && !hasQueue()) {
      WaitFor(askedQueue());
      remark(RemarkKind::RegionNote,
             {"The host waits here in spite of async: it has code to run"});
    }
    for (const Clause &C : D.Clauses) {
      if (C.Spec->Kind != Wait || !D.appliesToDevice(C))
        continue;
      ArrayRef<Clause::Value> Queues = C.Values;
      const bool HasDevice =
          !Queues.empty() && Queues.front().Label == "devnum";
      if (HasDevice)
        Calls += "{ long acccc_device = (long)" +
                 codeOf(*Queues.consume_front().Id) + "; ";
      if (Queues.empty())
        WaitFor("acccc_sync", HasDevice);
      for (const Clause::Value &V : Queues)
        WaitFor("(long)" + codeOf(*V.Id), HasDevice);
      Calls += HasDevice ? "} " : "";
      remark(RemarkKind::ClauseFollowed, {D.textOf(C.Tokens)});
    }
    return Calls;
  }

  std::string opened(StringRef Kind, StringRef Queue) const {
    return formatv(
        "acccc_directive_open(&acccc_this_module, acccc_{0}, {1}, {2}, {3})",
        Kind, Queue,
        stringLiteral(Setting.Function ? Setting.Function->getNameAsString()
                                       : "declare"),
        placeText(Where));
  }

  std::string opening(StringRef Kind, const std::string &Clauses) const {
    return "void *acccc_directive = " + opened(Kind, "acccc_queue") + "; " +
           Clauses;
  }

  std::string atOnce(StringRef Kind, const std::string &Clauses) const {
    if (Clauses.empty())
      return "";
    return "{ " + opening(Kind, Clauses) +
           "acccc_directive_finish(&acccc_directive); } ";
  }

  std::string directives() const {
    if (!Setting.Function)
      return atOnce("declare_directive", Holding);
    if (!isScoped())
      return Checks +
             atOnce(D.is(part::ExitData) ? "exit_directive" : "enter_directive",
                    Holding) +
             atOnce("update_directive", Updates);
    std::string Calls;
    if (!Holding.empty() || (A.IsRegion && hasQueue()))
      Calls = formatv(
          "{{ {0}acccc_directive_start(acccc_data_{1} = "
          "acccc_directive); } ",
          opening(A.IsRegion ? "compute_construct" : "data_construct", Holding),
          Suffix);
    Calls += atOnce("update_directive", Updates);
    if (!FinalUpdates.empty())
      Calls += formatv("{{ {0}acccc_update_{1} = acccc_directive; } ",
                       opening("update_directive", FinalUpdates), Suffix);
    return Calls;
  }

  /// The clause as the user wrote it, with this item alone.
  static std::string written(const ClauseItem &Item) {
    return Item.From->Spec->Name.str() + "(" + Item.Name + ")";
  }

  void addItem(const ClauseItem &Item) {
    const ClauseKind Kind = Item.action();
    if (Kind == Link)
      return remark(RemarkKind::RegionNote,
                    {written(Item) + " holds nothing until a clause names it"});
    if (!updatesData(Kind) && Kind != DevicePointer && Setting.Function &&
        !isIgnored())
      attach(Item);
    if (llvm::is_contained({Attach, Detach, DevicePointer}, Kind))
      return remark(RemarkKind::ClauseFollowed,
                    {showAction(Kind, Item.Name, A)});
    const SectionText Section = describeSection(Item, A, Context);
    if (Item.Size == ClauseItem::None && !isScalarFollowed(Item, A))
      remark(RemarkKind::ScalarUnmoved,
             {written(Item),
              Item.Base->getType()->isRecordType()
                  ? "kernels take the values of its members from the host"
                  : "scalars live on the host"});
    else if (isIgnored() && !D.is(part::Update))
      ignore(Item, Section);
    else if (Setting.HasHostCode && !updatesData(Kind) &&
             !changesMovement(*Item.From))
      remark(RemarkKind::LeftToInference,
             {written(Item), "the region has code for the host"});
    else if (Item.Size == ClauseItem::Unknown && allocates(Item, A))
      askForBounds(Item);
    else if (!Setting.Function && !allocates(Item, A))
      remark(RemarkKind::NoEffect, {written(Item)});
    else
      addSection(Item, Section);
  }

  /// Another file may hold the data, and then counts on this clause.
  void ignore(const ClauseItem &Item, const SectionText &Section) {
    remark(RemarkKind::ClauseIgnored,
           {written(Item), Setting.WhyNothingIsHeld});
    if (D.is(part::Executable) || updatesData(Item.action()))
      Checks += hostCheck(Section.Base, Item.Name, Where);
  }

  void askForBounds(const ClauseItem &Item) {
    if (changesMovement(*Item.From))
      return remark(RemarkKind::ClauseIgnored,
                    {D.textOf(Item.From->Tokens),
                     "the size of '" + Item.Name + "' is not known"});
    if (A.IsRegion || !Setting.Function)
      return remark(RemarkKind::LeftToInference,
                    {written(Item), "its size is not known"});
    std::string Bounds;
    for (size_t At = 0; At < std::max<size_t>(Item.Dimensions.size(), 1); ++At)
      Bounds += A.HasLastIndices ? "[0:n-1]" : "[0:n]";
    remark(RemarkKind::BoundsMissing,
           {Item.Name,
            Item.From->Spec->Name.str() + "(" + Item.Name + Bounds + ")"});
  }

  void addSection(const ClauseItem &Item, const SectionText &Section) {
    const ClauseKind Kind = actionFor(Item, A, Setting, Context);
    const std::string Action = actionCode(Kind, Item, A, Setting);
    std::string &Clauses = listFor(Kind);
    if (Item.Size == ClauseItem::Unknown && Item.Dimensions.size() < 2)
      Clauses += asHeld(Action, Section.Base, Item.Name);
    else
      Clauses += formatv(
          "{{ __auto_type acccc_base = {0}; struct acccc_axis acccc_axes[] = "
          "{{{1}}; acccc_section(acccc_directive, {2}, (const void "
          "*)acccc_base, "
          "acccc_axes, {3}, {4}); } ",
          Section.Base, llvm::join(Section.Axes, ", "), Action,
          Section.Axes.size(), stringLiteral(Item.Name));
    if (Section.NeedsExtent)
      Code.Extents.push_back(Section.NeedsExtent);
    if (Section.IsCut)
      remark(RemarkKind::SectionCut, {Item.Name, Section.Shown});
    const bool IsAsWritten =
        Item.action() == Present || Item.Size == ClauseItem::None;
    const std::string Modifiers = changesMovement(*Item.From)
                                      ? llvm::join(Item.From->Words, ",") + ":"
                                      : "";
    remark(RemarkKind::ClauseFollowed,
           {showAction(IsAsWritten ? Item.action() : Kind,
                       Modifiers + Section.Shown, A)});
  }

  std::string &listFor(ClauseKind Kind) {
    if (!updatesData(Kind))
      return Holding;
    return Kind == UpdateHost && isScoped() ? FinalUpdates : Updates;
  }

  static std::string asHeld(const std::string &Action, const std::string &Base,
                            const std::string &Name) {
    return formatv("acccc_clause(acccc_directive, {0} | acccc_as_held, "
                   "(const void *){1}, 0, 0, 1, 0, 1, 0, {2}); ",
                   Action, Base, stringLiteral(Name));
  }

  /// If a pointer is part of an object on the device, the copy there gets the
  /// value that it has now. So do those inside a container.
  void attach(const ClauseItem &Item) {
    const clang::Expr *Base = Item.Base;
    const bool IsContainer =
        !Item.Dimensions.empty() && !contentsOf(Base->getType()).isNull() &&
        extentOf({.Base = Base}, Context) == ClauseItem::Unknown;
    if ((!IsContainer && !Base->getType()->isPointerType()) ||
        !Base->isLValue() || !isInMemory(Base) || Base->HasSideEffects(Context))
      return;
    const char *Action = "acccc_update_device | acccc_if_present";
    if (!IsContainer)
      Action =
          clause(Finalize) ? "acccc_attach | acccc_finalize" : "acccc_attach";
    (IsContainer ? Updates : Holding) +=
        formatv("acccc_clause(acccc_directive, {0}, (const void *)"
                "__builtin_addressof{1}, 0, sizeof{1}, 1, 0, 1, 0, {2}); ",
                Action, codeOf(Item.Syntax->Base), stringLiteral(Item.Name));
  }

  void addDefaults() {
    for (const Mention &Array : Setting.PresentByDefault) {
      Holding += asHeld("acccc_present", Array.Addresses.front(), Array.Name);
      remark(RemarkKind::ClauseFollowed,
             {"default present(" + Array.Name + "[:])"});
    }
  }

  const AttachedDirective &A;
  const Directive &D;
  const DirectiveSetting &Setting;
  const ASTContext &Context;
  Remarks &Out;
  SourceSpan Where;
  /// Tells apart the variables of declaratives in one block.
  std::string Suffix;
  DirectiveCode Code;
  /// The calls for the clauses, by the directive of the runtime that gets them.
  std::string Holding, Updates, FinalUpdates, Checks;
};

} // namespace

DirectiveCode writeDirective(const AttachedDirective &Directive,
                             const DirectiveSetting &Setting,
                             const DirectiveIndex &Index,
                             const ASTContext &Context, Remarks &Out) {
  DirectiveWriter Writer(Directive, Setting, Context, Out);
  return Directive.Source->Syntax.is(part::HostData)
             ? Writer.writeHostData(Index)
             : Writer.write();
}

std::string exchangeCall(const std::string &Address, const std::string &Name,
                         const SourceSpan &Where) {
  return formatv(
      "acccc_exchange(&acccc_exchanged, (const void *){0}, {1}, {2}); ",
      Address, stringLiteral(Name), placeText(Where));
}

std::string hostCheck(const std::string &Address, const std::string &Name,
                      const SourceSpan &Where) {
  return formatv("acccc_require_on_host((const void *){0}, {1}, {2}); ",
                 Address, stringLiteral(Name), placeText(Where));
}

} // namespace acccc
