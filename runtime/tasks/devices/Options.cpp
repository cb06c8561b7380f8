#include "tasks/devices/Options.h"

#include "profile/Messages.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <ranges>

namespace acccc::runtime::tasks {
namespace {

struct Unit {
  std::string_view Name;
  double Factor;
};
constexpr Unit Plain[] = {{"", 1}};
constexpr Unit OfTime[] = {{"s", 1}, {"ms", 1e-3}, {"us", 1e-6}, {"ns", 1e-9}};
constexpr Unit OfRate[] = {{"", 1}, {"K", 1e3}, {"M", 1e6}, {"G", 1e9}};
constexpr Unit OfMemory[] = {
    {"", 1}, {"K", 1 << 10}, {"M", 1 << 20}, {"G", 1 << 30}};

std::optional<double> quantity(std::string_view Text,
                               std::span<const Unit> Units) {
  constexpr double Largest = 1e18;
  double Value = 0;
  const auto [Stop, Error] = std::from_chars(Text.begin(), Text.end(), Value);
  const auto Found =
      std::ranges::find(Units, std::string_view(Stop, Text.end()), &Unit::Name);
  if (Error != std::errc() || Found == Units.end() || std::isnan(Value) ||
      Value < 0 || Value * Found->Factor > Largest)
    return std::nullopt;
  return Value * Found->Factor;
}

std::string_view variable(const char *Name) {
  const char *Text = std::getenv(Name);
  return Text ? Text : "";
}

void ignore(const char *Name, const std::string &Expected) {
  warn(format("%s=%s is ignored: expected %s", Name, std::getenv(Name),
              Expected.c_str()));
}

/// The first word is the default.
int wordFrom(const char *Name, std::initializer_list<std::string_view> Words) {
  const auto *Found = std::ranges::find(Words, variable(Name));
  if (Found != Words.end())
    return int(Found - Words.begin());
  std::string All;
  for (const std::string_view Each : Words)
    (All += All.empty() ? "" : " or ") += Each;
  if (!variable(Name).empty())
    ignore(Name, All);
  return 0;
}

void readSize(const char *Name, std::span<const Unit> Units, std::size_t &Out) {
  if (const std::optional<double> Value = quantity(variable(Name), Units))
    Out = std::size_t(*Value);
  else if (!variable(Name).empty())
    ignore(Name, "a number");
}

bool readPart(std::string_view Part, Model &Out) {
  constexpr double Giga = 1e9;
  if (Part == "dry")
    return Out.IsDry = true;
  const std::size_t Equals = Part.rfind('=');
  if (Equals == std::string_view::npos)
    return false;
  const std::string_view Key = Part.substr(0, Equals);
  const auto Read = [&](double &To, std::span<const Unit> Units, double Scale) {
    To = quantity(Part.substr(Equals + 1), Units).value_or(-1) * Scale;
    return To;
  };
  if (Key == "gflops")
    return Read(Out.DeviceFlops, Plain, Giga) > 0;
  if (Key == "core")
    return Read(Out.CoreFlops, Plain, Giga) > 0;
  if (Key == "link")
    return Read(Out.LinkBytesPerSecond, OfRate, 1) > 0;
  return Read(Key == "latency" ? Out.Latency : Out.Times[std::string(Key)],
              OfTime, 1) >= 0;
}

/// A figure for another machine than the one meant would mislead, so a mistake
/// here is an error.
Model readModel(std::string_view Text) {
  Model Result;
  for (const auto Each : std::views::split(Text, ','))
    if (const std::string Part(Each.begin(), Each.end());
        !readPart(Part, Result))
      fail(format("ACCCC_SIM_TIME: '%s' makes no sense; expected a list such "
                  "as gflops=781,core=40,link=3.2G,latency=5us,solve=11ms,dry",
                  Part.c_str()));
  return Result;
}

} // namespace

Options readOptions() {
  Options Result;
  Result.Versions = Options::Choice(
      wordFrom("ACCCC_VERSIONS", {"measured", "device", "host"}));
  Result.IsRoundRobin =
      wordFrom("ACCCC_PLACEMENT", {"affinity", "round-robin"}) != 0;
  Result.TrustsCopies = wordFrom("ACCCC_TRUST_COPIES", {"0", "1"}) != 0;
  readSize("NX_GPUS", Plain, Result.MostDevices);
  readSize("NX_GPUMAXMEM", OfMemory, Result.MostMemory);
  if (const std::string_view Text = variable("ACCCC_SIM_TIME"); !Text.empty())
    Result.Simulated = readModel(Text);
  return Result;
}

} // namespace acccc::runtime::tasks
