#include "Feedback/Remark.h"

#include <array>
#include <string_view>

namespace acccc {
namespace {

struct RemarkSpec {
  std::string_view Name;
  RemarkGroup Group;
  std::string_view Text;
};

constexpr std::array Specs = {
#define REMARK(Kind, Name, Group, Text)                                        \
  RemarkSpec{Name, RemarkGroup::Group, Text},
#include "Feedback/Remarks.def"
#undef REMARK
};

} // namespace

RemarkGroup groupOf(RemarkKind Kind) { return Specs[size_t(Kind)].Group; }

std::string nameOf(RemarkKind Kind) {
  return std::string(Specs[size_t(Kind)].Name);
}

std::string nameOf(RemarkGroup Group) {
  constexpr std::array Names = {"verdict", "refusal",   "threads",
                                "vector",  "loop",      "directive",
                                "task",    "intensity", "warning"};
  static_assert(Names.size() == size_t(RemarkGroup::Warning) + 1);
  return Names[size_t(Group)];
}

std::string messageOf(const Remark &R) {
  const std::string_view Text = Specs[size_t(R.Kind)].Text;
  std::string Message;
  for (size_t At = 0; At < Text.size(); ++At)
    if (Text[At] == '%')
      Message += R.Arguments.at(Text[++At] - '0');
    else
      Message += Text[At];
  return Message;
}

} // namespace acccc
