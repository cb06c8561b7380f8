#include "cores/Schedule.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>

namespace acccc::runtime {
namespace {

std::string wordIn(std::string Text) {
  Text.erase(0, Text.find_first_not_of(" \t"));
  Text.erase(Text.find_last_not_of(" \t") + 1);
  for (char &Letter : Text)
    Letter = char(std::tolower(static_cast<unsigned char>(Letter)));
  return Text;
}

std::optional<Schedule> parse(std::string Text) {
  // A thread gets its chunks in order, which suits either modifier.
  if (const size_t Colon = Text.find(':'); Colon != std::string::npos) {
    const std::string Modifier = wordIn(Text.substr(0, Colon));
    if (Modifier != "monotonic" && Modifier != "nonmonotonic")
      return std::nullopt;
    Text.erase(0, Colon + 1);
  }
  constexpr std::array Kinds = {"auto", "static", "dynamic", "guided"};
  const size_t Comma = Text.find(',');
  const auto *Kind = std::ranges::find(Kinds, wordIn(Text.substr(0, Comma)));
  if (Kind == Kinds.end())
    return std::nullopt;
  Schedule Result{.Kind = Schedule::Manner(Kind - Kinds.begin())};
  if (Comma == std::string::npos)
    return Result;
  const std::string Size = wordIn(Text.substr(Comma + 1));
  const char *End = Size.data() + Size.size();
  int Chunk = 0;
  if (std::from_chars(Size.data(), End, Chunk).ptr != End || Chunk < 1)
    return std::nullopt;
  Result.Chunk = Chunk;
  return Result;
}

} // namespace

Schedule readSchedule() {
  const char *Text = std::getenv("OMP_SCHEDULE");
  if (!Text)
    return {};
  if (const std::optional<Schedule> Parsed = parse(Text))
    return *Parsed;
  if (*Text)
    std::fprintf(stderr,
                 "acccc: warning: OMP_SCHEDULE=%s is ignored: expected static, "
                 "dynamic, guided or auto, and perhaps a comma and a positive "
                 "chunk size\n",
                 Text);
  // libomp would complain too, and follow a part of it.
  unsetenv("OMP_SCHEDULE");
  return {};
}

} // namespace acccc::runtime
