#include "Feedback/Document.h"

#include <cmath>

using namespace llvm;

namespace acccc {
namespace {

/// LLVM's parser recurses, with no limit of its own.
bool isTooDeep(StringRef Text) {
  constexpr int MostDepth = 64;
  int Depth = 0;
  bool IsInString = false;
  for (size_t At = 0; At < Text.size() && Depth <= MostDepth; ++At) {
    const char C = Text[At];
    if (C == '"')
      IsInString = !IsInString;
    else if (IsInString)
      At += C == '\\';
    else if (C == '[' || C == '{')
      ++Depth;
    else if (C == ']' || C == '}')
      --Depth;
  }
  return Depth > MostDepth;
}

} // namespace

Expected<json::Value> parseDocument(StringRef Text, StringRef Format,
                                    std::int64_t Version) {
  if (Text.empty())
    return createStringError("it is empty");
  const auto Foreign = [&] {
    return createStringError("it is not in the format '" + Format + "'");
  };
  if (!Text.ltrim().starts_with("{") || isTooDeep(Text))
    return Foreign();
  Expected<json::Value> Tree = json::parse(Text);
  if (!Tree) {
    const std::string Why = toString(Tree.takeError());
    if (!Text.contains(Format))
      return Foreign();
    return createStringError("it is cut short or damaged: " + Why);
  }
  const json::Object &Top = *Tree->getAsObject();
  const std::int64_t Found = Top.getInteger("version").value_or(0);
  if (Top.getString("format") != Format || Found < 1)
    return Foreign();
  if (Found > Version)
    return createStringError("it has version " + Twine(Found) + " of '" +
                             Format + "', and this release reads up to " +
                             Twine(Version) + "; use a newer acccc");
  return Tree;
}

Members::Members(const json::Value &Object, json::Path Where)
    : Where(Where), Mapper(Object, Where), IsSound(Mapper) {}

void Members::require(bool Holds, StringLiteral Name) {
  if (IsSound && !Holds)
    Where.field(Name).report("number out of range");
  IsSound &= Holds;
}

Members &Members::operator()(StringLiteral Name, std::string &Out) {
  IsSound = IsSound && Mapper.mapOptional(Name, Out);
  return *this;
}

Members &Members::operator()(StringLiteral Name, bool &Out) {
  IsSound = IsSound && Mapper.mapOptional(Name, Out);
  return *this;
}

Members &Members::operator()(StringLiteral Name, std::int64_t &Out) {
  IsSound = IsSound && Mapper.mapOptional(Name, Out);
  require(Out >= 0, Name);
  return *this;
}

Members &Members::operator()(StringLiteral Name, unsigned &Out) {
  std::int64_t Wide = Out;
  (*this)(Name, Wide);
  require(Wide <= std::numeric_limits<int>::max(), Name);
  Out = unsigned(Wide);
  return *this;
}

Members &Members::operator()(StringLiteral Name, double &Out) {
  IsSound = IsSound && Mapper.mapOptional(Name, Out);
  require(std::isfinite(Out) && Out >= 0, Name);
  return *this;
}

} // namespace acccc
