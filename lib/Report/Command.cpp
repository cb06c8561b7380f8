#include "Report/Command.h"

#include "Feedback/Json.h"
#include "Feedback/Output.h"
#include "Feedback/Sources.h"
#include "Report/Gather.h"
#include "Report/Page/Page.h"
#include "Report/Peaks.h"
#include "Report/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"

#include <cmath>

using namespace llvm;

namespace acccc {
namespace {

constexpr StringLiteral Name = "acccc-report";
constexpr StringLiteral Help =
    R"(Usage: acccc-report [options] program [profile]

Prints the remarks that -Minfo=ccff stored in a program, a library or an object
file. With the profile that ACCCC_PROFILE=file wrote, the hottest come first.

  --html FILE      write one page with the source, the remarks and the times
  --json           print the stored feedback, one line for each compiled file
  --names          print each remark's stable name after it
  --source DIR     look there too for sources that have moved
  --peaks GF,GB    the roofline's GFLOP/s and GB/s, in place of measuring them
  --version        print the version
)";

struct Request {
  std::vector<std::string> Files;
  std::string Page;
  std::vector<std::string> SourceFolders;
  std::optional<Peaks> Roofs;
  bool AsJson = false;
  bool ShowsNames = false;
};

Expected<Peaks> parsePeaks(StringRef Text) {
  constexpr double Giga = 1e9;
  const auto [Operations, Bytes] = Text.split(',');
  Peaks Given{.Origin = "As given with --peaks."};
  for (const auto &[Word, Rate] : {std::pair(Operations, &Given.Operations),
                                   std::pair(Bytes, &Given.Bytes)}) {
    if (!to_float(Word, *Rate) || !std::isnormal(*Rate * Giga) || *Rate < 0)
      return createStringError(
          "'--peaks' needs two positive numbers, as in '200,40'");
    *Rate *= Giga;
  }
  return Given;
}

Error applyOption(StringRef Option, StringRef Value, Request &Asked) {
  if (Value.empty())
    return createStringError("'" + Option + "' needs a value");
  if (Option == "--peaks")
    return parsePeaks(Value).moveInto(Asked.Roofs);
  (Option == "--html" ? Asked.Page : Asked.SourceFolders.emplace_back()) =
      Value;
  return Error::success();
}

Expected<Request> parseRequest(ArrayRef<const char *> Arguments) {
  Request Asked;
  bool TakesOptions = true;
  while (!Arguments.empty()) {
    const StringRef Word = Arguments.consume_front();
    auto [Option, Value] = Word.split('=');
    if (!TakesOptions || !Word.starts_with("-")) {
      Asked.Files.push_back(Word.str());
    } else if (Word == "--") {
      TakesOptions = false;
    } else if (Word == "--json") {
      Asked.AsJson = true;
    } else if (Word == "--names") {
      Asked.ShowsNames = true;
    } else if (is_contained({"--html", "--source", "--peaks"}, Option)) {
      if (Option == Word && !Arguments.empty())
        Value = Arguments.consume_front();
      if (Error Failure = applyOption(Option, Value, Asked))
        return Failure;
    } else {
      return createStringError("unknown option '" + Word + "'; see --help");
    }
  }
  if (Asked.Files.empty() || Asked.Files.size() > 2 ||
      is_contained(Asked.Files, ""))
    return createStringError(
        "expected a program, and perhaps a profile; see --help");
  if (Asked.AsJson && (!Asked.Page.empty() || Asked.Files.size() > 1))
    return createStringError("'--json' takes neither '--html' nor a profile");
  return Asked;
}

Error print(StringRef Text) {
  outs() << Text;
  outs().flush();
  const std::error_code Failure = outs().error();
  outs().clear_error();
  return Failure ? createStringError("cannot write the report: " +
                                     Failure.message())
                 : Error::success();
}

Error writePage(Findings &All, const Request &Asked,
                ArrayRef<std::string> Inputs) {
  if (any_of(Inputs, [&](const std::string &Input) {
        return sys::fs::equivalent(Input, Asked.Page);
      }))
    return createStringError("the page would overwrite '" + Asked.Page +
                             "', which it is made from");
  // As when the page's name is left out, and the profile's comes next.
  if (const std::optional<std::string> Old = readSource(Asked.Page);
      Old && (Old->starts_with("{") || Old->starts_with("\177ELF")))
    return createStringError("the page would overwrite '" + Asked.Page +
                             "', which is a profile or a program");
  All.Roofs = Asked.Roofs;
  if (!All.Roofs && All.Profile &&
      any_of(All.Profile->Sites,
             [](const SiteRecord &Site) { return Site.Operations > 0; }))
    All.Roofs = measurePeaks(*All.Profile);
  return writeWhole(Asked.Page, renderPage(All));
}

Error report(const Request &Asked) {
  Expected<ReportInputs> In = readInputs(
      Asked.Files.front(), Asked.Files.size() > 1 ? Asked.Files.back() : "");
  if (!In)
    return In.takeError();
  if (!In->Profile && In->Binaries.back().Units.empty())
    return createStringError(
        "'" + Asked.Files.front() +
        "' has no stored remarks; compile it with -Minfo=ccff");
  std::string Json;
  std::vector<std::string> Inputs = Asked.Files;
  for (const Binary &Each : In->Binaries)
    for (const UnitRecord &Unit : Each.Units) {
      if (Asked.AsJson)
        Json += toJson(Unit) + "\n";
      for (const SourceRecord &Source : Unit.Sources)
        Inputs.push_back(Source.Path);
    }
  In->SourceFolders = Asked.SourceFolders;
  Findings All = gatherFindings(std::move(*In));
  for (const std::string &Notice : All.Notices)
    WithColor::warning(errs(), Name) << withoutControls(Notice) << '\n';
  if (!Asked.Page.empty())
    return writePage(All, Asked, Inputs);
  return print(Asked.AsJson ? Json : renderText(All, Asked.ShowsNames));
}

Error run(ArrayRef<const char *> Arguments) {
  for (const StringRef Word : Arguments) {
    if (Word == "--help" || Word == "-h")
      return print(Help);
    if (Word == "--version")
      return print("acccc-report " ACCCC_VERSION "\n");
  }
  Expected<Request> Asked = parseRequest(Arguments);
  return Asked ? report(*Asked) : Asked.takeError();
}

} // namespace

int runReport(ArrayRef<const char *> Arguments) {
  Error Failure = run(Arguments);
  if (!Failure)
    return 0;
  WithColor::error(errs(), Name)
      << withoutControls(toString(std::move(Failure))) << '\n';
  return 1;
}

} // namespace acccc
