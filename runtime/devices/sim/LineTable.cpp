#include "devices/sim/LineTable.h"

#include <algorithm>
#include <cstring>
#include <optional>
#include <vector>

namespace acccc::runtime::sim {
namespace {

/// Gives zeros past the end.
struct Reader {
  std::string_view Left;

  std::string_view take(std::size_t Bytes) {
    const std::string_view Taken = Left.substr(0, Bytes);
    Left.remove_prefix(Taken.size());
    return Taken;
  }

  template <typename T> T fixed() {
    T Value = 0;
    take(sizeof Value).copy(reinterpret_cast<char *>(&Value), sizeof Value);
    return Value;
  }

  std::int64_t leb128(bool IsSigned = false) {
    std::uint64_t Value = 0;
    for (int Shift = 0; Shift < 64 - 7;) {
      const auto Byte = fixed<std::uint8_t>();
      Value |= std::uint64_t(Byte & 0x7f) << Shift;
      Shift += 7;
      if (Byte & 0x80)
        continue;
      if (IsSigned && (Byte & 0x40))
        Value |= ~std::uint64_t(0) << Shift;
      break;
    }
    return std::int64_t(Value);
  }

  std::string string() {
    const std::string Text(take(Left.find('\0')));
    take(1);
    return Text;
  }
};

struct Header {
  int LineBase = 0;
  int LineRange = 1;
  int FirstSpecial = 0;
  std::string_view OperandCounts;
  /// Numbered from one.
  std::vector<std::string> Files{"?"};
};

Header readHeader(Reader In) {
  Header Result;
  In.take(3); // Sizes of instructions, which are one, and a default.
  Result.LineBase = int{In.fixed<std::int8_t>()};
  Result.LineRange = std::max<int>(In.fixed<std::uint8_t>(), 1);
  Result.FirstSpecial = In.fixed<std::uint8_t>();
  Result.OperandCounts = In.take(Result.FirstSpecial - 1);
  std::vector<std::string> Folders{""};
  for (std::string Name; !(Name = In.string()).empty();)
    Folders.push_back(Name + "/");
  for (std::string Name; !(Name = In.string()).empty();) {
    const std::size_t Folder = In.leb128();
    In.leb128(); // Time.
    In.leb128(); // Size.
    const bool HasFolder = Folder < Folders.size() && Name[0] != '/';
    Result.Files.push_back(HasFolder ? Folders[Folder] + Name : Name);
  }
  return Result;
}

struct Row {
  std::uint64_t Address = 0;
  std::size_t File = 1;
  int Line = 1;
  bool EndsSequence = false;
};

enum Opcode : std::uint8_t {
  Extended = 0,
  AddRow = 1,
  AdvanceAddress = 2,
  AdvanceLine = 3,
  SetFile = 4,
  AdvanceByConstant = 8,
  AdvanceByWord = 9
};
enum ExtendedOpcode : std::uint8_t { EndSequence = 1, SetAddress = 2 };

/// Runs one instruction of the line program. Gives whether it makes a row.
bool step(Reader &In, const Header &Head, Row &State) {
  const auto Code = In.fixed<std::uint8_t>();
  if (Code >= Head.FirstSpecial) {
    State.Address += (Code - Head.FirstSpecial) / Head.LineRange;
    State.Line += Head.LineBase + (Code - Head.FirstSpecial) % Head.LineRange;
    return true;
  }
  switch (Code) {
  case Extended: {
    Reader Operands{In.take(In.leb128())};
    const auto Which = Operands.fixed<std::uint8_t>();
    if (Which == SetAddress)
      State.Address = Operands.fixed<std::uint64_t>();
    State.EndsSequence = Which == EndSequence;
    return State.EndsSequence;
  }
  case AdvanceAddress:
    State.Address += In.leb128();
    break;
  case AdvanceLine:
    State.Line += int(In.leb128(true));
    break;
  case SetFile:
    State.File = In.leb128();
    break;
  case AdvanceByConstant:
    State.Address += (255 - Head.FirstSpecial) / Head.LineRange;
    break;
  case AdvanceByWord:
    State.Address += In.fixed<std::uint16_t>();
    break;
  default:
    for (int Left = std::uint8_t(Head.OperandCounts[Code - 1]); Left; --Left)
      In.leb128();
  }
  return Code == AddRow;
}

std::optional<SourceLine> searchUnit(Reader In, std::uint64_t Address) {
  constexpr int Version = 4;
  if (In.fixed<std::uint16_t>() != Version)
    return std::nullopt;
  const Header Head = readHeader({In.take(In.fixed<std::uint32_t>())});
  Row State;
  std::optional<Row> Before;
  while (!In.Left.empty()) {
    if (!step(In, Head, State))
      continue;
    if (Before && Address < State.Address && Before->File < Head.Files.size())
      return SourceLine{Head.Files[Before->File], Before->Line};
    if (State.EndsSequence) {
      State = {};
      Before.reset();
    } else if (State.Address <= Address && State.Line != 0) {
      Before = State;
    }
  }
  return std::nullopt;
}

} // namespace

SourceLine findLine(std::string_view Section, std::uint64_t Address) {
  for (Reader In{Section}; !In.Left.empty();)
    if (auto Found = searchUnit({In.take(In.fixed<std::uint32_t>())}, Address))
      return *Found;
  return {};
}

} // namespace acccc::runtime::sim
