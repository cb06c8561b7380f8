#include "Frontend/Tasks/AccessCalls.h"

#include "Frontend/Tasks/Devices/Origins.h"
#include "Frontend/Tasks/Levels.h"
#include "Frontend/Tasks/Reductions.h"
#include "Frontend/Tasks/TaskText.h"

#include "clang/AST/Expr.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace acccc {
namespace {

using llvm::formatv;
using Range = TaskItem::Range;

std::string kindOf(const TaskAccess &Access, bool HasCopy) {
  std::string Kind = "acccc_inout";
  if (HasCopy)
    Kind = "acccc_reduction + " + std::to_string(operatorNumber(Access));
  else if (Access.kind() == ClauseKind::In ||
           Access.kind() == ClauseKind::TaskCopyIn)
    Kind = "acccc_in";
  else if (Access.kind() == ClauseKind::Out ||
           Access.kind() == ClauseKind::TaskCopyOut)
    Kind = "acccc_out";
  else if (Access.kind() == ClauseKind::Commutative)
    Kind = "acccc_commutative";
  else if (Access.kind() == ClauseKind::Concurrent)
    Kind = "acccc_concurrent";
  return Access.isWeak() ? Kind + " + acccc_weak" : Kind;
}

/// What is added to the kind of a copy. On the host, a dependence needs no
/// mark.
std::string copyMarksOf(const TaskSite &Site, const TaskAccess &Access) {
  const bool IsOnlyCopy =
      !ordersTasks(Access.kind()) && Access.kind() != ClauseKind::Registered;
  if (!Site.mayRunOnDevice())
    return IsOnlyCopy ? " + acccc_only_copied" : "";
  if (!IsOnlyCopy && (!Site.CopiesDependences || Access.isWeak()))
    return "";
  return std::string(IsOnlyCopy ? " + acccc_only_copied" : " + acccc_copied") +
         (isHostResident(Site, Access) ? " + acccc_host_resident" : "");
}

/// Walks an item from its base to its data. The bounds of step k are in
/// acccc_start<k> and acccc_length<k>.
class AccessPrinter {
public:
  AccessPrinter(const TaskSite &Site, const TaskAccess &Access,
                llvm::StringRef Part)
      : Site(Site), D(Site.syntax()), Access(Access), Item(*Access.Syntax),
        Part(Part),
        Kind(kindOf(Access, !Part.empty()) + copyMarksOf(Site, Access)),
        Subject(D.codeOfOperand(Item.Base)) {}

  std::string print() {
    open("");
    for (const auto &[Number, Iterator] : llvm::enumerate(Item.Iterators))
      iterate(Iterator, Number);
    evaluateOperands();
    const size_t Start = rectangleStart(Site, Item);
    for (size_t Step = 0; Step < Start; ++Step)
      descend(Step);
    if (Start < Item.Steps.size())
      addRectangle(Start);
    else if (Item.Steps.empty() && !Item.Shape.empty())
      addShape();
    else
      addObject();
    return Text + std::string(Depth, '}') + " ";
  }

private:
  void open(const std::string &Head) {
    Text += Head + "{ ";
    ++Depth;
  }

  std::string valueOf(OperandId Id, const char *Otherwise = "0") const {
    return Id ? "(long)" + D.codeOfOperand(*Id) : Otherwise;
  }

  void iterate(const TaskItem::Iterator &Iterator, size_t Number) {
    std::string Value;
    if (Iterator.List.empty()) {
      Text += formatv("acccc_task_iterator acccc_each{0} = acccc_task_iterate("
                      "&acccc_site, {1}, {2}, {3}, {4}); ",
                      Number, valueOf(Iterator.Values.Start),
                      valueOf(Iterator.Values.Limit),
                      int(Iterator.Values.Is == Range::Length),
                      valueOf(Iterator.Step, "1"));
      open(formatv("while (acccc_task_advance(&acccc_each{0})) ", Number));
      Value = formatv("acccc_each{0}.acccc_value", Number);
    } else {
      Text += formatv("long acccc_at{0}, acccc_list{0}[] = {{", Number);
      for (const unsigned Id : Iterator.List)
        Text += valueOf(Id) + ", ";
      open(
          formatv("}; for (acccc_at{0} = 0; acccc_at{0} < {1}; ++acccc_at{0}) ",
                  Number, Iterator.List.size()));
      Value = formatv("acccc_list{0}[acccc_at{0}]", Number);
    }
    Text += formatv("long {0} = {1}; ",
                    D.textOf(D.Operands[Iterator.Name].Tokens), Value);
  }

  /// Ahead of the loops, so that each is evaluated once.
  void evaluateOperands() {
    for (const auto &[Step, Extent] : llvm::enumerate(Item.Shape))
      Text += formatv("long acccc_extent{0} = {1}; ", Step, valueOf(Extent));
    if (!Item.Shape.empty())
      Text += "__auto_type acccc_shaped = " + Subject + "; ";
    for (const auto &[Number, Step] : llvm::enumerate(Item.Steps)) {
      const Range &Bounds = Step.Subscript;
      if (!Step.IsMember)
        Text +=
            formatv("long acccc_start{0} = {1}, acccc_length{0} = {2}; ",
                    Number, valueOf(Bounds.Start), valueOf(Bounds.Limit, "1"));
      if (Bounds.Is == Range::LastIndex && Bounds.Limit)
        Text += formatv("acccc_length{0} += 1 - acccc_start{0}; ", Number);
    }
  }

  bool isOpen(size_t Step) const {
    const Range &Bounds = Item.Steps[Step].Subscript;
    return Bounds.Is != Range::Index && !Bounds.Limit;
  }

  /// Gives the subject a name, so that it can be mentioned freely.
  void hold(size_t Step) {
    const ItemLevel Level = levelOf(Site, Item, Step);
    const std::string Name = "acccc_level" + std::to_string(Step);
    const bool KeepsArray = Level == ItemLevel::Array && isOpen(Step);
    if (Level == ItemLevel::Shape)
      return;
    if (Level == ItemLevel::Contiguous || Level == ItemLevel::Indexed)
      Text += formatv("auto &&{0} = {1}; ", Name, Subject);
    else
      Text += formatv("__auto_type {0} = {1}({2}); ", Name,
                      KeepsArray ? "__builtin_addressof" : "", Subject);
    Subject = KeepsArray ? "(*" + Name + ")" : Name;
  }

  /// Sets the length of a section that runs to the end of Whole.
  void closeBounds(size_t Step, const std::string &Whole) {
    if (!isOpen(Step))
      return;
    const ItemLevel Level = levelOf(Site, Item, Step);
    std::string Extent = "(long)" + Whole + ".size()";
    if (Level == ItemLevel::Shape)
      Extent = formatv("acccc_extent{0}", Step);
    else if (const auto Declared = declaredExtent(Site, Item, Step))
      Extent = std::to_string(*Declared);
    else if (Level == ItemLevel::Array)
      Extent = formatv("acccc_task_extent(sizeof {0}, sizeof {0}[0])", Whole);
    Text += formatv("acccc_length{0} = {1} - acccc_start{0}; ", Step, Extent);
  }

  /// Takes a step for each of its elements.
  void descend(size_t Step) {
    if (Item.Steps[Step].IsMember) {
      Subject += " " + D.codeOf(Item.Steps[Step].Tokens);
      return;
    }
    hold(Step);
    closeBounds(Step, Subject);
    const std::string Index = formatv("acccc_index{0}", Step);
    Text += formatv("if (acccc_length{0} < 0) {1}", Step,
                    call("acccc_task_access", "0, -1"));
    open(formatv("long {0}; for ({0} = acccc_start{1}; {0} < acccc_start{1} + "
                 "acccc_length{1}; ++{0}) ",
                 Index, Step));
    if (Step >= Item.Shape.size()) {
      Subject += "[" + Index + "]";
      return;
    }
    Offset = formatv("({0} * acccc_extent{1} + {2})", Offset, Step, Index);
    Subject = "acccc_shaped[" + Offset + "]";
  }

  /// The size of what the shape leaves after so many subscripts.
  std::string shapeBytes(size_t Subscripts) const {
    std::string Bytes = Access.Base->getType()->isVoidPointerType()
                            ? "1"
                            : "(long)sizeof *acccc_shaped";
    for (size_t Step = Item.Shape.size(); Step != Subscripts; --Step)
      Bytes =
          formatv("acccc_task_bytes(acccc_extent{0}, {1})", Step - 1, Bytes);
    return Bytes;
  }

  /// Names the base of a copy: its origin, or else Otherwise.
  void addBase(const std::string &Otherwise) {
    if (!Site.mayRunOnDevice() || copyMarksOf(Site, Access).empty())
      return;
    const std::string Origin = repeatOrigin(Site, Access);
    Text += formatv("acccc_{0}_base({1}, {2}); ",
                    Access.IsRepeated ? "gather" : "task",
                    Access.IsRepeated ? "&acccc_runs" : NewTask.str(),
                    Origin.empty() ? Otherwise : Origin);
  }

  void addShape() {
    addBase("acccc_shaped");
    addRun("acccc_shaped", shapeBytes(0));
  }

  void addRectangle(size_t First) {
    hold(First);
    const bool IsShaped = First < Item.Shape.size();
    const std::string Base = IsShaped ? "acccc_shaped" : Subject;
    const bool IsContainer =
        levelOf(Site, Item, First) == ItemLevel::Contiguous;
    std::vector<std::string> Strides;
    std::string Element = Base;
    for (size_t Step = First; Step < Item.Steps.size(); ++Step) {
      closeBounds(Step, Element);
      if (Step + 1 >= Item.Shape.size())
        Element += "[0]";
      Strides.push_back(Step < Item.Shape.size() ? shapeBytes(Step + 1)
                                                 : "(long)sizeof " + Element);
    }
    addBase(IsContainer ? formatv("acccc_length{0} > 0 ? "
                                  "__builtin_addressof({1}[0]) : 0",
                                  First, Base)
                              .str()
                        : Base);
    if (Strides.size() > 1)
      return addSection(Base, First, Strides);
    addRun(
        IsContainer
            ? formatv("acccc_length{0} > 0 ? __builtin_addressof({1}["
                      "acccc_start{0}]) : 0",
                      First, Base)
                  .str()
            : formatv("(const volatile char *){1} + acccc_start{0} * {2}",
                      First, Base, Strides[0])
                  .str(),
        formatv("acccc_task_bytes(acccc_length{0}, {1})", First, Strides[0]));
  }

  void addSection(const std::string &Base, size_t First,
                  llvm::ArrayRef<std::string> Strides) {
    Text += "acccc_task_dimension acccc_dimensions[] = {";
    for (const auto &[Number, Stride] : llvm::enumerate(Strides))
      Text += formatv("{{acccc_start{0}, acccc_length{0}, {1}}, ",
                      First + Number, Stride);
    Text += "}; " +
            call("acccc_task_access_section",
                 formatv("{0}, {1}, acccc_dimensions", Base, Strides.size()));
  }

  void addObject() {
    Text += "__auto_type acccc_object = __builtin_addressof(" + Subject + "); ";
    addBase("acccc_object");
    addRun("acccc_object", "(long)sizeof *acccc_object");
  }

  void addRun(const std::string &Start, const std::string &Bytes) {
    const std::string Run = Start + ", " + Bytes;
    Text += Part.empty()
                ? call("acccc_task_access", Run)
                : call("acccc_task_reduce",
                       formatv("&{0}, {1}, {2}", Part, originOf(Access), Run));
  }

  std::string call(llvm::StringRef Function,
                   const std::string &Arguments) const {
    const bool Gathers =
        Access.IsRepeated && Function.consume_front("acccc_task_access");
    return formatv("{0}{1}({2}, {3}, {4}, {5}); ",
                   Gathers ? "acccc_gather" : "", Function,
                   Gathers ? "&acccc_runs" : NewTask.str(), Kind, Arguments,
                   stringLiteral(Access.Text));
  }

  const TaskSite &Site;
  const Directive &D;
  const TaskAccess &Access;
  const TaskItem &Item;
  llvm::StringRef Part;
  std::string Kind;
  /// What the next step applies to.
  std::string Subject;
  /// In elements from the shaped pointer, by the steps so far.
  std::string Offset = "0";
  std::string Text;
  /// Of the blocks that are open.
  size_t Depth = 0;
};

} // namespace

std::string accessCall(const TaskSite &Site, const TaskAccess &Access,
                       llvm::StringRef Part) {
  return AccessPrinter(Site, Access, Part).print();
}

} // namespace acccc
