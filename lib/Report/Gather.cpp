#include "Report/Gather.h"

#include "Feedback/Sources.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

#include <map>
#include <set>

using namespace llvm;

namespace acccc {
namespace {

/// Equal for remarks that say the same.
std::string keyOf(const RemarkRecord &R) {
  std::string Key = (R.Function + "\n" + Twine(R.Where.Line) + ":" +
                     Twine(R.Where.Column) + "\n" + R.Message + "(")
                        .str();
  for (const RemarkRecord &Child : R.Children)
    Key += keyOf(Child);
  return Key + ")";
}

/// Keeps the order of those that compare equal.
template <typename T, typename Key>
void sortBy(std::vector<T> &All, Key KeyOf) {
  std::multimap<decltype(KeyOf(All.front())), T> Sorted;
  for (T &Each : All) {
    const auto Its = KeyOf(Each);
    Sorted.emplace(Its, std::move(Each));
  }
  All.clear();
  for (auto &[Its, Each] : Sorted)
    All.push_back(std::move(Each));
}

class Gatherer {
public:
  explicit Gatherer(ReportInputs &In) : In(In) {
    Out.Program = In.Binaries.front().Path;
    Out.Notices = In.Notices;
  }

  Findings gather() {
    // The units of a link have no sources, and rely on the others'.
    for (const bool IsOfLink : {false, true})
      for (const Binary &Each : In.Binaries)
        for (const UnitRecord &Unit : Each.Units)
          if (Unit.Sources.empty() == IsOfLink)
            add(Unit);
    if (In.Profile) {
      checkBuilds(*In.Profile);
      for (const auto &[Number, Site] : enumerate(In.Profile->Sites))
        Out.Files[fileNamed(Site.File, Site.Function, Site.Line)]
            .Sites.push_back(Number);
    }
    for (const auto &[File, Origin] : zip(Out.Files, Origins)) {
      sortBy(File.All, [](const RemarkRecord &R) { return R.Where.Line; });
      findText(File, Origin);
    }
    Out.Profile = std::move(In.Profile);
    sortBy(Out.Files, [&](const FileFindings &File) { return -timeOf(File); });
    return std::move(Out);
  }

private:
  struct FileOrigin {
    std::string Path;
    /// More than one if it changed between two compiles.
    std::set<std::string> Hashes;
    /// A header's remarks come with each file that includes it.
    std::set<std::string> Said;
  };

  size_t fileAt(const std::string &Path, const std::string &Name) {
    const auto [Entry, IsNew] = ByPath.try_emplace(Path, Out.Files.size());
    if (IsNew) {
      Out.Files.push_back({.Name = Name});
      Origins.push_back({.Path = Path});
    }
    if (std::vector<size_t> &Namesakes = ByName[Name];
        !is_contained(Namesakes, Entry->second))
      Namesakes.push_back(Entry->second);
    return Entry->second;
  }

  /// Files in different folders may have been compiled under one name.
  size_t fileNamed(const std::string &Name, StringRef Function, unsigned Line) {
    const auto Found = ByName.find(Name);
    if (Found == ByName.end())
      return fileAt(Name, Name);
    if (Found->second.size() == 1)
      return Found->second.front();
    const auto Fit = [&](size_t Number) {
      int Best = 0;
      const auto Weigh = [&](StringRef Title, unsigned First, unsigned Last) {
        Best = std::max(Best, int(First <= Line && Line <= Last) +
                                  (2 * int(Title.contains(Function))) +
                                  int(Title == Function));
      };
      for (const RegionRecord &Region : Out.Files[Number].Regions)
        Weigh(Region.Function, Region.Line, Region.EndLine);
      for (const RemarkRecord &R : Out.Files[Number].All)
        Weigh(R.Function, R.Where.Line, R.Where.Line);
      return Best;
    };
    return *std::ranges::max_element(Found->second, {}, Fit);
  }

  void add(const UnitRecord &Unit) {
    std::map<std::string, size_t> Own;
    for (const SourceRecord &Source : Unit.Sources) {
      const size_t Number = Own[Source.File] = fileAt(Source.Path, Source.File);
      if (!Source.Hash.empty())
        Origins[Number].Hashes.insert(Source.Hash);
    }
    const auto FileOf = [&](const std::string &Name, StringRef Function,
                            unsigned Line) {
      const auto Found = Own.find(Name.empty() ? Unit.File : Name);
      return Found != Own.end() ? Found->second
                                : fileNamed(Name, Function, Line);
    };
    std::vector<std::pair<size_t, std::string>> New;
    for (const RemarkRecord &R : Unit.All) {
      const size_t Number = FileOf(R.Where.File, R.Function, R.Where.Line);
      if (std::string Key = keyOf(R); !Origins[Number].Said.contains(Key)) {
        Out.Files[Number].All.push_back(R);
        New.emplace_back(Number, std::move(Key));
      }
    }
    for (auto &[Number, Key] : New)
      Origins[Number].Said.insert(std::move(Key));
    const auto AddOnce = [&](const auto &Each, auto List, StringRef Kind) {
      const size_t Number = FileOf(Each.File, Each.Function, Each.Line);
      if (Origins[Number]
              .Said
              .insert(
                  (Twine(Each.Line) + "\n" + Each.Function + "\n" + Kind).str())
              .second)
        (Out.Files[Number].*List).push_back(Each);
    };
    for (const RegionRecord &Region : Unit.Regions)
      AddOnce(Region, &FileFindings::Regions, "");
    for (const CodeRecord &Code : Unit.Code)
      AddOnce(Code, &FileFindings::Code, hashOfSource(Code.Text));
  }

  void checkBuilds(const ProfileRecord &Profile) {
    for (const Binary &Each : In.Binaries) {
      const auto IsSame = [&](const ModuleRecord &Module) {
        return Module.Build == Each.Build;
      };
      if (Each.Build.empty())
        Out.Notices.push_back(
            "'" + Each.Path +
            "' has no build ID, so the profile may be from another build");
      else if (none_of(Profile.Modules, IsSame))
        Out.Notices.push_back("the profile is from another build of '" +
                              Each.Path +
                              "', or from another program; its times may stand "
                              "at the wrong lines");
    }
  }

  /// A copy that is as it was compiled goes before one that is in its old
  /// place.
  void findText(FileFindings &File, const FileOrigin &Origin) {
    std::vector<std::string> Places = {Origin.Path};
    for (const std::string &Folder : In.SourceFolders)
      for (StringRef Tail = Origin.Path; !Tail.empty();
           Tail = Tail.split('/').second)
        Places.push_back(Folder + "/" + Tail.str());
    Places.push_back(File.Name);
    using State = FileFindings::State;
    File.Now = State::Missing;
    for (const std::string &Place : Places) {
      std::optional<std::string> Text = readSource(Place);
      if (!Text)
        continue;
      const bool IsSame = Origin.Hashes == std::set{hashOfSource(*Text)};
      if (IsSame || File.Now == State::Missing) {
        File.Text = std::move(*Text);
        File.Now = IsSame                  ? State::Same
                   : Origin.Hashes.empty() ? State::Unknown
                                           : State::Changed;
      }
      if (IsSame)
        break;
    }
    if (File.Name.empty())
      return;
    if (File.Now == State::Changed)
      Out.Notices.push_back("'" + File.Name +
                            "' has changed since the build; its remarks may "
                            "stand at the wrong lines");
    else if (File.All.empty() && Origin.Hashes.empty())
      Out.Notices.push_back(
          "'" + File.Name +
          "' has no stored remarks; compile it with -Minfo=ccff");
    else if (File.Now == State::Missing)
      Out.Notices.push_back("'" + Origin.Path +
                            "' is missing; name its folder with --source");
  }

  double timeOf(const FileFindings &File) const {
    double Time = 0;
    if (Out.Profile)
      for (const size_t Number : File.Sites)
        if (const SiteRecord &Site = Out.Profile->Sites[Number];
            !Site.isPartOfRegion())
          Time += double(Site.Time);
    return Time;
  }

  ReportInputs &In;
  Findings Out;
  /// Beside Out.Files.
  std::vector<FileOrigin> Origins;
  std::map<std::string, size_t> ByPath;
  std::map<std::string, std::vector<size_t>> ByName;
};

} // namespace

Findings gatherFindings(ReportInputs In) { return Gatherer(In).gather(); }

} // namespace acccc
