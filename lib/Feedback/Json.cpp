#include "Feedback/Json.h"

#include "Feedback/Document.h"

using namespace llvm;

namespace acccc {
namespace {

constexpr StringLiteral Format = "acccc-feedback";
constexpr std::int64_t Version = 1;

class Writer {
public:
  explicit Writer(raw_ostream &OS) : Out(OS) {}

  void write(const UnitRecord &Unit) {
    Out.object([&] {
      Out.attribute("format", Format);
      Out.attribute("version", Version);
      text("compiler", Unit.Compiler);
      text("file", Unit.File);
      list("sources", Unit.Sources);
      list("remarks", Unit.All);
      list("regions", Unit.Regions);
      if (!Unit.Code.empty())
        list("code", Unit.Code);
    });
  }

private:
  void text(StringRef Name, StringRef Value) {
    Out.attribute(Name, asUtf8(Value));
  }

  template <typename T> void list(StringRef Name, const std::vector<T> &All) {
    Out.attributeArray(Name, [&] {
      for (const T &Each : All)
        write(Each);
    });
  }

  void place(const SourceSpan &Where) {
    text("file", Where.File);
    Out.attribute("line", Where.Line);
    Out.attribute("column", Where.Column);
  }

  void write(const std::string &Argument) { Out.value(asUtf8(Argument)); }

  void write(const SourceRecord &Source) {
    Out.object([&] {
      text("file", Source.File);
      text("path", Source.Path);
      text("hash", Source.Hash);
    });
  }

  void write(const FixIt &Fix) {
    Out.object([&] {
      place(Fix.Start);
      Out.attribute("endLine", Fix.EndLine);
      Out.attribute("endColumn", Fix.EndColumn);
      text("text", Fix.Text);
    });
  }

  void write(const RemarkRecord &R) {
    Out.object([&] {
      text("name", R.Name);
      text("group", R.Group);
      text("function", R.Function);
      place(R.Where);
      text("message", R.Message);
      list("arguments", R.Arguments);
      list("fixits", R.Fixes);
      list("children", R.Children);
    });
  }

  template <typename T> void extent(const T &Lines) {
    text("function", Lines.Function);
    text("file", Lines.File);
    Out.attribute("line", Lines.Line);
    Out.attribute("endLine", Lines.EndLine);
  }

  void write(const RegionRecord &Region) {
    Out.object([&] { extent(Region); });
  }

  void write(const CodeRecord &Code) {
    Out.object([&] {
      extent(Code);
      text("target", Code.Target);
      text("text", Code.Text);
    });
  }

  json::OStream Out;
};

Members &place(Members &&Of, SourceSpan &Where) {
  return Of("file", Where.File)("line", Where.Line)("column", Where.Column);
}

template <typename T> Members &extent(Members &&Of, T &Lines) {
  return Of("function", Lines.Function)("file", Lines.File)("line", Lines.Line)(
      "endLine", Lines.EndLine);
}

} // namespace

// LLVM finds these by the namespace of their arguments.

static bool fromJSON(const json::Value &V, SourceRecord &Out, json::Path P) {
  return Members(V, P)("file", Out.File)("path", Out.Path)("hash", Out.Hash)
      .ok();
}

static bool fromJSON(const json::Value &V, FixIt &Out, json::Path P) {
  return place({V, P}, Out.Start)("endLine", Out.EndLine)(
             "endColumn", Out.EndColumn)("text", Out.Text)
      .ok();
}

static bool fromJSON(const json::Value &V, RemarkRecord &Out, json::Path P) {
  return place({V, P}, Out.Where)("name", Out.Name)("group", Out.Group)(
             "function", Out.Function)("message", Out.Message)(
             "arguments", Out.Arguments)("fixits", Out.Fixes)("children",
                                                              Out.Children)
      .ok();
}

static bool fromJSON(const json::Value &V, RegionRecord &Out, json::Path P) {
  return extent({V, P}, Out).ok();
}

static bool fromJSON(const json::Value &V, CodeRecord &Out, json::Path P) {
  return extent({V, P}, Out)("target", Out.Target)("text", Out.Text).ok();
}

static bool fromJSON(const json::Value &V, UnitRecord &Out, json::Path P) {
  return Members(V, P)("compiler", Out.Compiler)("file", Out.File)("sources",
                                                                   Out.Sources)(
             "remarks", Out.All)("regions", Out.Regions)("code", Out.Code)
      .ok();
}

std::string asUtf8(StringRef Bytes) {
  return json::isUTF8(Bytes) ? Bytes.str() : json::fixUTF8(Bytes);
}

std::string toJson(const UnitRecord &Unit) {
  std::string Text;
  raw_string_ostream OS(Text);
  Writer(OS).write(Unit);
  return Text;
}

Expected<UnitRecord> parseFeedback(StringRef Json) {
  return readDocument<UnitRecord>(Json, Format, Version);
}

} // namespace acccc
