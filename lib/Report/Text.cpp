#include "Report/Text.h"

#include "Feedback/Layout.h"
#include "Report/Figures.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <map>

using namespace llvm;

namespace acccc {
namespace {

constexpr double NanosecondsPerSecond = 1e9;

/// Some lines of a file that have time of their own.
struct Spot {
  const FileFindings *File = nullptr;
  unsigned Line = 0;
  double Time = 0;
  std::vector<const SiteRecord *> Sites;
  std::vector<const RemarkRecord *> All;
};

/// Finds the line of the innermost region around a line.
class RegionIndex {
public:
  explicit RegionIndex(const FileFindings &File) {
    for (const RegionRecord &Region : File.Regions)
      Ends[Region.Line] = std::max(Ends[Region.Line], Region.EndLine);
  }

  unsigned startOf(unsigned Line) const {
    const auto After = Ends.upper_bound(Line);
    if (After == Ends.begin())
      return Line;
    const auto [First, Last] = *std::prev(After);
    return Line <= Last ? First : Line;
  }

private:
  std::map<unsigned, unsigned> Ends;
};

/// The tasks of all threads may take longer than the program, so their share is
/// of all the threads' time.
double wallTimeOf(const SiteRecord &Site, const ProfileRecord &Profile) {
  const bool IsOnThreads = Site.Kind == "task" && Site.Device == "host";
  return double(Site.Time) / (IsOnThreads ? std::max(Profile.Threads, 1U) : 1);
}

/// Gives the remarks that belong to no spot.
std::vector<const RemarkRecord *>
findSpots(const FileFindings &File, const std::optional<ProfileRecord> &Profile,
          std::vector<Spot> &Spots) {
  const RegionIndex Regions(File);
  std::map<unsigned, Spot> ByLine;
  if (Profile)
    for (const size_t Number : File.Sites) {
      const SiteRecord &Site = Profile->Sites[Number];
      Spot &Its = ByLine[Regions.startOf(Site.Line)];
      Its.Sites.push_back(&Site);
      if (!Site.isPartOfRegion())
        Its.Time += wallTimeOf(Site, *Profile);
    }
  std::vector<const RemarkRecord *> Rest;
  for (const RemarkRecord &R : File.All) {
    // The cost of a time loop's copies shows in the regions within it.
    const unsigned Line = Regions.startOf(R.Where.Line);
    const auto Found = R.Name == "copies-each-step" ? ByLine.lower_bound(Line)
                                                    : ByLine.find(Line);
    (Found == ByLine.end() ? Rest : Found->second.All).push_back(&R);
  }
  for (auto &[Line, Its] : ByLine) {
    Its.File = &File;
    Its.Line = Line;
    llvm::sort(Its.Sites, [](const SiteRecord *A, const SiteRecord *B) {
      return std::tuple(A->isPartOfRegion(), A->Line, A) <
             std::tuple(B->isPartOfRegion(), B->Line, B);
    });
    Spots.push_back(std::move(Its));
  }
  return Rest;
}

std::string figuresOf(const SiteRecord &Site) {
  std::vector<std::string> Parts = {spellTime(double(Site.Time)),
                                    spellCount(Site.Calls, "call")};
  if (Site.Iterations > 0)
    Parts.push_back(spellCount(Site.Iterations, "iteration"));
  const double Seconds = double(Site.Time) / NanosecondsPerSecond;
  if (Site.Time > 0 && Site.Operations > 0)
    Parts.push_back(spellAmount(Site.Operations / Seconds, "FLOP/s"));
  if (Site.Time > 0 && Site.Bytes > 0)
    Parts.push_back(spellAmount(Site.Bytes / Seconds, "B/s"));
  return join(Parts, ", ");
}

class Printer {
public:
  explicit Printer(bool ShowsNames) : ShowsNames(ShowsNames) {}

  void line(const Twine &Words) { Text += withoutControls(Words.str()) + "\n"; }

  void print(const Spot &Its, const ProfileRecord &Profile) {
    line("");
    line(formatv("{0,5:f1}%  {1}:{2}",
                 100 * Its.Time / std::max(double(Profile.Time), 1.0),
                 Its.File->Name.empty() ? "<no file>" : Its.File->Name,
                 Its.Line));
    for (const SiteRecord *Site : Its.Sites)
      print(*Site);
    print(Its.All);
  }

  /// As -Minfo does, under the name of each function.
  void print(ArrayRef<const RemarkRecord *> All) {
    MapVector<StringRef, std::vector<const RemarkRecord *>> Functions;
    for (const RemarkRecord *R : All)
      Functions[R->Function].push_back(R);
    for (const auto &[Name, Its] : Functions) {
      if (!Name.empty())
        line(Name + ":");
      RemarkLayout Out(ShowsNames);
      for (const RemarkRecord *R : Its)
        Out.add(*R);
      for (const std::string &Each : Out.Lines)
        line(Each);
    }
  }

  std::string Text;

private:
  void print(const SiteRecord &Site) {
    std::string Title = Site.Kind;
    if (Site.isPartOfRegion())
      Title += " at line " + utostr(Site.Line);
    else if (!Site.Label.empty())
      Title += " \"" + Site.Label + "\"";
    if (!Site.isPartOfRegion() && !Site.Function.empty())
      Title += " in " + Site.Function;
    if (!Site.Device.empty() && Site.Device != "host")
      Title += " on " + Site.Device;
    const StringRef Indent = Site.isPartOfRegion() ? "          " : "        ";
    line(Indent + Title + ": " + figuresOf(Site));
    if (Site.GuardFailures > 0)
      line(Indent + "  a run-time check failed in " +
           spellCount(Site.GuardFailures, "call") +
           ", so what it tests must not be asserted");
    if (Site.Declined > 0)
      line(Indent + "  too little work for threads in " +
           spellCount(Site.Declined, "call"));
    for (const TransferRecord &Copy : Site.Transfers) {
      std::string Direction = Copy.Direction;
      std::ranges::replace(Direction, '-', ' ');
      line(formatv("{0}  {1} {2}: {3} in {4}, {5}", Indent, Copy.Variable,
                   Direction, spellAmount(double(Copy.Bytes), "B"),
                   spellCount(Copy.Count, "transfer"),
                   spellTime(double(Copy.Time))));
    }
  }

  bool ShowsNames;
};

} // namespace

std::string withoutControls(StringRef Text) {
  std::string Safe;
  for (const unsigned char C : Text)
    if (C < ' ' || C == '\177')
      Safe += "\\x" + utohexstr(C, /*LowerCase=*/true, 2);
    else
      Safe += char(C);
  return Safe;
}

std::string renderText(const Findings &All, bool ShowsNames) {
  Printer Out(ShowsNames);
  std::vector<Spot> Spots;
  std::vector<std::vector<const RemarkRecord *>> Rest;
  Rest.reserve(All.Files.size());
  for (const FileFindings &File : All.Files)
    Rest.push_back(findSpots(File, All.Profile, Spots));
  if (All.Profile) {
    const ProfileRecord &Profile = *All.Profile;
    llvm::sort(Spots, [](const Spot &A, const Spot &B) {
      return std::tie(B.Time, A.File, A.Line) <
             std::tie(A.Time, B.File, B.Line);
    });
    Out.line(All.Program + " ran for " + spellTime(double(Profile.Time)) +
             " with " + spellCount(Profile.Threads, "thread"));
    for (const Spot &Each : Spots)
      Out.print(Each, Profile);
  }
  for (const auto &[File, Its] : zip(All.Files, Rest)) {
    if (Its.empty())
      continue;
    if (!Out.Text.empty())
      Out.line("");
    Out.line(File.Name + (All.Profile ? ", with no time of its own" : ""));
    Out.print(Its);
  }
  return std::move(Out.Text);
}

} // namespace acccc
