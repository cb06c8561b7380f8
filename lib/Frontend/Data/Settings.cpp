#include "Frontend/Data/Settings.h"

#include "Frontend/Literals.h"
#include "Frontend/Lower/Region.h"
#include "Frontend/SourceEditor.h"

#include "clang/AST/ASTContext.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace acccc {
namespace {

using llvm::formatv;

/// Empty for what is no name.
StringRef typeNamed(StringRef Name) {
  if (!isValidAsciiIdentifier(Name))
    return "";
  return llvm::StringSwitch<StringRef>(Name.lower())
      .Case("default", "acccc_default_type")
      .Cases({"host", "multicore"}, "acccc_host_type")
      .Cases({"nvidia", "tesla", "acc_device_nvidia", "sim"},
             "acccc_nvidia_type")
      .Default("acccc_foreign_type");
}

class SettingWriter {
public:
  SettingWriter(const Pragma &P, const ASTContext &Context, Diagnoser &Diags)
      : P(P), D(P.Syntax), Context(Context), Diags(Diags) {}

  std::string statement() const {
    const std::string Place = placeText(spanOf(Context, P.where()));
    const Clause *Queue = D.find(ClauseKind::DefaultAsync);
    const Clause *Number = D.find(ClauseKind::DeviceNum);
    std::vector<StringRef> Types = types();
    if (Types.empty() && (Number || !D.is(part::Set)))
      Types.emplace_back("acccc_current_type");
    if (Types.empty() && !Queue)
      Diags.error(P.where(), "'set' needs a 'default_async', 'device_num' or "
                             "'device_type' clause");
    std::string Calls;
    if (Number)
      Calls = "long acccc_number = (long)" + D.argumentOf(*Number) + "; ";
    for (const StringRef Type : Types)
      Calls += formatv("acccc_act_on_device(acccc_{0}_action, {1}, {2}, {3}); ",
                       D.Spec->Name, Type, Number ? "1, acccc_number" : "0, 0",
                       Place);
    if (Queue)
      Calls += formatv("acccc_set_default_queue((long){0}, {1}); ",
                       D.argumentOf(*Queue), Place);
    return "if (" + condition() + ") { " + Calls + "} else {}";
  }

private:
  std::vector<StringRef> types() const {
    std::vector<StringRef> All;
    for (const Clause &C : D.Clauses) {
      if (C.Spec->Kind != ClauseKind::DeviceType)
        continue;
      const SourceLocation Where = P.Places[C.Tokens.Begin];
      for (const std::string &Name : C.Words) {
        All.push_back(typeNamed(Name));
        if (All.back().empty())
          Diags.error(Where,
                      "expected the name of a device type, not '" + Name + "'");
        else if (All.size() == 2 && D.is(part::Set))
          Diags.error(Where, "'set' takes one device type");
      }
    }
    return All;
  }

  std::string condition() const {
    const Clause *If = D.find(ClauseKind::If);
    const std::string Test = If ? D.argumentOf(*If) : "1";
    return Context.getLangOpts().CPlusPlus
               ? "!__builtin_is_constant_evaluated() && " + Test
               : Test;
  }

  const Pragma &P;
  const Directive &D;
  const ASTContext &Context;
  Diagnoser &Diags;
};

} // namespace

std::string writeSettings(const PragmaReader &Reader, const ASTContext &Context,
                          Diagnoser &Diags, SourceEditor &Editor) {
  std::string Prelude;
  for (const Pragma &P : Reader.pragmas())
    if (P.Syntax.is(part::Setting)) {
      Editor.insertBefore(P.Introducer,
                          SettingWriter(P, Context, Diags).statement());
      Prelude = "#include <acccc/settings.h>\n";
    }
  return Prelude;
}

} // namespace acccc
