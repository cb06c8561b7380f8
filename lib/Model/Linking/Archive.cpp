#include "Model/Linking/Archive.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

#include <array>
#include <cstdio>
#include <cstdlib>

namespace acccc {
namespace {

/// Changes with the layout of anything that is stored.
constexpr llvm::StringLiteral Format = "acccc-1";

/// The node as its builder makes it, with all that is derived.
Expr rebuilt(ExprNode Node) {
  switch (Node.Kind) {
  case Op::Integer:
    return integer(Node.Ty, Node.Value);
  case Op::Floating:
    return floating(Node.Ty, Node.Number);
  case Op::Read:
    return read(Node.Name);
  default:
    break;
  }
  std::vector<Expr> Operands = std::exchange(Node.Operands, {});
  if (Operands.empty())
    return call(Node.Kind, Node.Ty, std::move(Node.Callee), {});
  return withOperands(std::make_shared<const ExprNode>(std::move(Node)),
                      std::move(Operands));
}

/// Writes values as words, or reads them back: one function for each type does
/// both. Those of records bind every member, so that a new one is not missed.
class Archive {
public:
  Archive() = default;
  explicit Archive(llvm::StringRef Text, VariablePool *Variables = nullptr,
                   KnownVariables *Known = nullptr)
      : IsReading(true), Rest(Text), Variables(Variables), Known(Known) {}

  template <class... Types> void operator()(Types &...Values) {
    (transfer(Values), ...);
  }

  void model(Fragment &F, OpenEnds &Ends) {
    auto &[Added, Calls, Parameters, Result, Identities, Getters, IsBound,
           IsRoutine, IsSerial, Obstacle] = Ends;
    Open = &Ends;
    (*this)(IsRoutine, IsSerial, IsBound, Obstacle, Parameters, Result, Getters,
            Calls, Added.Temporaries, Added.Cells);
    auto &[Name, Where, Directive, Function, Declared, VectorLength, Gangs,
           Spelling, Pool, Body] = F;
    (*this)(Name, Where, Directive, Function, Declared, VectorLength, Gangs,
            Spelling, Body);
  }

  std::string Written;

private:
  void word(std::string &Word) {
    if (!IsReading) {
      Written += Word + ' ';
      return;
    }
    const auto [First, Others] = Rest.split(' ');
    Word = First;
    Rest = Others;
  }

  template <class Number>
    requires std::is_integral_v<Number> || std::is_enum_v<Number>
  void transfer(Number &Value) {
    std::string Digits = llvm::itostr(static_cast<std::int64_t>(Value));
    word(Digits);
    std::int64_t Parsed = 0;
    llvm::to_integer(Digits, Parsed);
    Value = static_cast<Number>(Parsed);
  }

  void transfer(Wide &Value) {
    constexpr int Half = 64;
    auto High = std::int64_t(Value >> Half);
    auto Low = std::uint64_t(Value);
    (*this)(High, Low);
    Value = (Wide(High) << Half) | Low;
  }

  /// In hexadecimal, which is exact. A NaN keeps its sign, as in emitted code.
  void transfer(long double &Value) {
    std::array<char, 64> Buffer{};
    std::snprintf(Buffer.data(), Buffer.size(), "%La", Value);
    std::string Text = Buffer.data();
    word(Text);
    Value = std::strtold(Text.c_str(), nullptr);
  }

  template <class Handle> struct Table {
    std::vector<Handle> Seen;
    std::map<Handle, size_t> Numbers;
  };

  /// Transfers Value as its number, which counts from 1 and is 0 for null.
  /// Define transfers its contents the first time.
  template <class Handle, class Function>
  void once(Handle &Value, Table<Handle> &Among, Function Define) {
    auto &[Seen, Numbers] = Among;
    size_t Number = 0;
    if (!IsReading && Value != Handle())
      Number = Numbers.try_emplace(Value, Seen.size() + 1).first->second;
    transfer(Number);
    if (Number > Seen.size()) {
      Seen.emplace_back();
      Define();
      Seen[Number - 1] = Value;
    }
    Value = Number == 0 ? Handle() : Seen[Number - 1];
  }

  void transfer(std::string &Text) {
    once(Text, Strings, [&] {
      std::string Digits = llvm::toHex(Text);
      word(Digits);
      Text = llvm::fromHex(Digits);
    });
  }

  template <class Element> void transfer(std::vector<Element> &All) {
    size_t Count = All.size();
    transfer(Count);
    while (All.size() < Count)
      All.push_back({});
    for (Element &Each : All)
      transfer(Each);
  }

  template <class First, class Second>
  void transfer(std::pair<First, Second> &Pair) {
    (*this)(Pair.first, Pair.second);
  }

  template <class Key, class Order> void transfer(std::set<Key, Order> &Set) {
    std::vector<Key> All(Set.begin(), Set.end());
    transfer(All);
    Set.insert(All.begin(), All.end());
  }

  template <class Value> void transfer(std::map<Var, Value, VarOrder> &Map) {
    std::vector<std::pair<Var, Value>> All(Map.begin(), Map.end());
    transfer(All);
    Map.insert(All.begin(), All.end());
  }

  template <class Record>
  void share(std::shared_ptr<const Record> &Pointer,
             Table<std::shared_ptr<const Record>> &Shared) {
    once(Pointer, Shared, [&] {
      Record Contents = Pointer ? *Pointer : Record();
      transfer(Contents);
      if (IsReading)
        Pointer = std::make_shared<const Record>(std::move(Contents));
    });
  }

  void transfer(Type &Ty) { (*this)(Ty.Kind, Ty.Bytes, Ty.Lanes); }

  /// The handle means nothing to another compile.
  void transfer(SourceSpan &Where) {
    (*this)(Where.File, Where.Line, Where.Column);
  }

  void transfer(Var &V) {
    once(V, Vars, [&] {
      Variable Contents = V ? *V : Variable();
      auto &[Name, Ty, IsOuter, IsLiveOut, IsMadeUp, IsObject, ObjectBytes,
             IsReadable, IsRestrict, Origins, Id] = Contents;
      std::string Identity;
      if (V && Open->Identities.contains(V))
        Identity = Open->Identities.at(V);
      (*this)(Name, Ty, IsOuter, IsLiveOut, IsMadeUp, IsObject, ObjectBytes,
              IsReadable, IsRestrict, Origins, Identity);
      if (!IsReading)
        return;
      // Each file numbers its origins for itself.
      if (Open->IsRoutine)
        Origins.clear();
      const auto Earlier = Known->find(Identity);
      V = Earlier == Known->end() ? Variables->add(std::move(Contents))
                                  : Earlier->second;
      if (!Identity.empty())
        Known->emplace(Identity, V);
    });
  }

  void transfer(Reference &Source) {
    auto &[Text, Name, Where, IsUntyped, IsAtomic] = Source;
    (*this)(Text, Name, Where, IsUntyped, IsAtomic);
  }

  void transfer(Expr &E) {
    once(E, Nodes, [&] {
      ExprNode Node = E ? *E : ExprNode();
      auto &[Kind, Ty, Operands, Value, Number, Name, Callee, Source, Hash,
             Size, HasLoad] = Node;
      (*this)(Kind, Ty, Operands, Value, Name, Callee);
      if (Kind == Op::Floating)
        transfer(Number);
      share(Source, References);
      if (IsReading)
        E = rebuilt(std::move(Node));
    });
  }

  void transfer(ScheduleClause &Clause) {
    auto &[Kind, Width, Unroll] = Clause;
    (*this)(Kind, Width, Unroll);
  }

  /// IsImplied only words the warnings of the compile that read the loop.
  void transfer(LoopSchedule &Schedule) {
    auto &[Spelling, Assertion, Levels, Unroll, IsKernel, Collapse, Tile,
           Cached, IsAdvice, IsImplied] = Schedule;
    (*this)(Spelling, Assertion, Levels, Unroll, IsKernel, Collapse, Tile,
            Cached, IsAdvice);
  }

  void transfer(Section &Part) {
    auto &[Name, Base, Offset, Bytes] = Part;
    (*this)(Name, Base, Offset, Bytes);
  }

  /// Tuning pragmas are carried out by the compile that read them.
  void transfer(LoopSource &Loop) {
    auto &[Where, Schedule, IsInlined, PrivateScalars, PrivateSections,
           Reductions, ReductionOperators, Controls] = Loop;
    (*this)(Where, Schedule, IsInlined, PrivateScalars, PrivateSections,
            Reductions, ReductionOperators);
  }

  void transfer(OpenCall &Call) {
    auto &[Symbol, Name, Subjects] = Call;
    (*this)(Symbol, Name, Subjects);
  }

  /// Only plans have steps and vector hints.
  void transfer(Stmt &S) {
    auto &[Kind, Where, Target, Operands, Body, Other, Label, Source, Loop,
           Step, Vector] = S;
    (*this)(Kind, Where, Target, Operands, Body, Other, Label);
    share(Source, References);
    share(Loop, Loops);
    if (!IsReading || (Kind != Stmt::Scope && Kind != Stmt::Leave))
      return;
    const auto [Found, IsNew] = Labels.try_emplace(Label);
    if (IsNew)
      Found->second = Variables->newLabel();
    Label = Found->second;
  }

  bool IsReading = false;
  llvm::StringRef Rest;
  VariablePool *Variables = nullptr;
  KnownVariables *Known = nullptr;
  const OpenEnds *Open = nullptr;
  Table<std::string> Strings;
  Table<Var> Vars;
  Table<Expr> Nodes;
  Table<std::shared_ptr<const Reference>> References;
  Table<std::shared_ptr<const LoopSource>> Loops;
  std::map<unsigned, unsigned> Labels;
};

std::string sealOf(llvm::StringRef Text) {
  return Format.str() + "-" + llvm::utohexstr(llvm::xxh3_64bits(Text));
}

} // namespace

std::string lineOf(StoredModel Model) {
  Archive Head;
  Head(Model.Symbol, Model.IsRoutine, Model.Title, Model.Flags);
  const std::string Text = Head.Written + ":" + Model.Packed;
  return sealOf(Text) + ":" + Text;
}

std::vector<StoredModel> readSection(llvm::StringRef Contents) {
  std::vector<StoredModel> All;
  for (const llvm::StringRef Line : llvm::split(Contents, '\n')) {
    const auto [Seal, Text] = Line.split(':');
    if (Seal != sealOf(Text))
      continue;
    const auto [Head, Packed] = Text.split(':');
    StoredModel &Model = All.emplace_back();
    Archive Words(Head);
    Words(Model.Symbol, Model.IsRoutine, Model.Title, Model.Flags);
    Model.Packed = Packed;
  }
  return All;
}

std::string pack(Fragment &F, OpenEnds &Ends) {
  Archive Words;
  Words.model(F, Ends);
  return std::move(Words.Written);
}

void unpack(llvm::StringRef Packed, Fragment &F, OpenEnds &Ends,
            VariablePool &Variables, KnownVariables &Known) {
  Archive(Packed, &Variables, &Known).model(F, Ends);
}

} // namespace acccc
