#include "Report/Page/PageData.h"

#include "Report/Page/SourceLines.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/LEB128.h"

#include <cmath>

using namespace llvm;

namespace acccc {
namespace {

/// JavaScript counts exactly up to here: 104 days, in nanoseconds.
constexpr std::int64_t LastTime = std::int64_t(1) << 53;

/// A byte that is not UTF-8 is most likely Latin-1.
std::string readable(StringRef Bytes) {
  if (json::isUTF8(Bytes))
    return Bytes.str();
  std::string Text;
  while (!Bytes.empty()) {
    const unsigned Size =
        getUTF8SequenceSize(Bytes.bytes_begin(), Bytes.bytes_end());
    const unsigned char First = Bytes.front();
    if (Size > 0)
      Text += Bytes.take_front(Size);
    else
      Text += {char(0xC0 | First >> 6), char(0x80 | (First & 0x3F))};
    Bytes = Bytes.drop_front(std::max(Size, 1U));
  }
  return Text;
}

/// Three numbers in LEB128 for each span: its site, the time since the span
/// before it, and its length. A million take about 7 MB of the page.
std::string packSpans(const LaneRecord &Lane, size_t Sites) {
  std::string Bytes;
  raw_string_ostream Out(Bytes);
  std::int64_t End = 0;
  for (const SpanRecord &Span : Lane.Spans) {
    if (Span.Site >= Sites)
      continue;
    const std::int64_t Start = std::clamp(Span.Start, End, LastTime);
    const auto Time = std::clamp<std::int64_t>(Span.Time, 0, LastTime - Start);
    encodeULEB128(Span.Site, Out);
    encodeULEB128(Start - End, Out);
    encodeULEB128(Time, Out);
    End = Start + Time;
  }
  return encodeBase64(Bytes);
}

const char *nameOf(FileFindings::State Now) {
  switch (Now) {
  case FileFindings::State::Same:
    return "same";
  case FileFindings::State::Changed:
    return "changed";
  case FileFindings::State::Missing:
    return "missing";
  case FileFindings::State::Unknown:
    break;
  }
  return "unknown";
}

class DataWriter {
public:
  DataWriter(const Findings &Found, raw_ostream &OS) : Found(Found), Out(OS) {
    // The places of an edit mean nothing in a text that has changed.
    for (const FileFindings &File : Found.Files)
      if (File.Now != FileFindings::State::Changed &&
          File.Now != FileFindings::State::Missing)
        Editable.try_emplace(File.Name, File.Text);
  }

  void write() {
    Out.object([&] {
      text("program", Found.Program);
      texts("notices", Found.Notices);
      list("files", Found.Files);
      if (Found.Profile)
        Out.attributeObject("profile", [&] { members(*Found.Profile); });
      if (Found.Roofs)
        Out.attributeObject("roofs", [&] { members(*Found.Roofs); });
    });
  }

private:
  void text(StringRef Name, StringRef Value) {
    Out.attribute(Name, readable(Value));
  }

  void number(StringRef Name, double Value) {
    Out.attribute(Name, std::isfinite(Value) && Value > 0 ? Value : 0);
  }

  template <typename Range> void texts(StringRef Name, const Range &All) {
    Out.attributeArray(Name, [&] {
      for (const StringRef Each : All)
        Out.value(readable(Each));
    });
  }

  template <typename T> void list(StringRef Name, const std::vector<T> &All) {
    Out.attributeArray(Name, [&] {
      for (const T &Each : All)
        Out.object([&] { members(Each); });
    });
  }

  void members(const Peaks &Roofs) {
    number("operations", Roofs.Operations);
    number("bytes", Roofs.Bytes);
    text("origin", Roofs.Origin);
  }

  void members(const FileFindings &File) {
    text("name", File.Name);
    text("state", nameOf(File.Now));
    StringRef Text = File.Text;
    Text.consume_front("\xEF\xBB\xBF");
    const SourceLines Whole(Text);
    texts("lines", Whole.lines().drop_back(Whole.lines().back().empty()));
    list("remarks", File.All);
    list("regions", File.Regions);
    list("code", File.Code);
    Out.attributeArray("sites", [&] {
      for (const size_t Site : File.Sites)
        if (Found.Profile && Site < Found.Profile->Sites.size())
          Out.value(Site);
    });
  }

  void members(const RemarkRecord &Remark) {
    text("name", Remark.Name);
    text("group", Remark.Group);
    text("file", Remark.Where.File);
    Out.attribute("line", Remark.Where.Line);
    text("message", Remark.Message);
    if (!Remark.Function.empty())
      text("function", Remark.Function);
    if (!Remark.Children.empty())
      list("children", Remark.Children);
    if (!Remark.Fixes.empty())
      Out.attributeArray("edits", [&] { writeEdits(Remark.Fixes); });
  }

  /// As hunks where that is possible, and else as they are.
  void writeEdits(const std::vector<FixIt> &Fixes) {
    MapVector<StringRef, std::vector<FixIt>> ByFile;
    for (const FixIt &Fix : Fixes)
      ByFile[Fix.Start.File].push_back(Fix);
    for (const auto &[Name, Edits] : ByFile) {
      const auto File = Editable.find(Name);
      const auto Hunks =
          File == Editable.end() ? std::nullopt : File->second.preview(Edits);
      Out.object([&] {
        text("file", Name);
        if (Hunks)
          list("hunks", *Hunks);
        else
          list("fixits", Edits);
      });
    }
  }

  void members(const Hunk &Lines) {
    Out.attribute("line", Lines.Line);
    texts("before", SourceLines(Lines.Before).lines());
    texts("after", SourceLines(Lines.After).lines());
  }

  void members(const FixIt &Fix) {
    Out.attribute("line", Fix.Start.Line);
    Out.attribute("column", Fix.Start.Column);
    Out.attribute("endLine", Fix.EndLine);
    Out.attribute("endColumn", Fix.EndColumn);
    text("text", Fix.Text);
  }

  void members(const RegionRecord &Region) {
    Out.attribute("line", Region.Line);
    Out.attribute("endLine", Region.EndLine);
  }

  void members(const CodeRecord &Code) {
    text("function", Code.Function);
    Out.attribute("line", Code.Line);
    Out.attribute("endLine", Code.EndLine);
    text("target", Code.Target);
    text("text", Code.Text);
  }

  void members(const ProfileRecord &Profile) {
    number("time", Profile.Time);
    number("threads", Profile.Threads);
    text("processor", Profile.Processor);
    list("sites", Profile.Sites);
    list("lanes", Profile.Lanes);
    Out.attribute("isPartial", Profile.IsTimelinePartial);
  }

  void members(const SiteRecord &Site) {
    text("kind", Site.Kind);
    text("file", Site.File);
    Out.attribute("line", Site.Line);
    text("function", Site.Function);
    text("label", Site.Label);
    text("device", Site.Device);
    number("calls", Site.Calls);
    number("time", Site.Time);
    number("iterations", Site.Iterations);
    number("operations", Site.Operations);
    number("bytes", Site.Bytes);
    number("guardFailures", Site.GuardFailures);
    number("declined", Site.Declined);
    list("transfers", Site.Transfers);
  }

  void members(const TransferRecord &Transfer) {
    text("variable", Transfer.Variable);
    text("direction", Transfer.Direction);
    number("count", Transfer.Count);
    number("bytes", Transfer.Bytes);
    number("time", Transfer.Time);
  }

  void members(const LaneRecord &Lane) {
    text("name", Lane.Name);
    text("kind", Lane.Kind);
    text("spans", packSpans(Lane, Found.Profile->Sites.size()));
  }

  const Findings &Found;
  json::OStream Out;
  StringMap<SourceLines> Editable;
};

} // namespace

std::string dataOfPage(const Findings &Found) {
  std::string Json;
  raw_string_ostream Out(Json);
  DataWriter(Found, Out).write();
  return Json;
}

} // namespace acccc
