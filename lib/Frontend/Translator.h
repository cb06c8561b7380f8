#ifndef ACCCC_FRONTEND_TRANSLATOR_H
#define ACCCC_FRONTEND_TRANSLATOR_H

#include "Frontend/Compile/HeldFeedback.h"
#include "Frontend/Options.h"
#include "Frontend/SourceEditor.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace acccc {

struct GeneratedText {
  /// Functions that go ahead of the user's text.
  std::string Host;
  /// A whole `.cu` file; empty if there are no kernels.
  std::string Kernels;
  HeldFeedback Feedback;
};

/// The pipeline for one translation unit: directives, model, plans, feedback
/// and edits.
class Translator {
public:
  /// Installs the pragma handlers; call it before the first token is read.
  Translator(clang::CompilerInstance &CI, const Options &Opts,
             SourceEditor &Editor);
  ~Translator();

  /// Once true, the syntax tree holds markers and must not be compiled.
  bool sawDirective() const;

  /// Then it holds markers too, and translate() only puts loops in place of the
  /// array notation. The edited text needs a translator of its own.
  bool sawNotation() const;

  /// Call at the end of the parse. Checks the directives, plans the regions,
  /// and puts the calls in through the editor. Gives the generated functions
  /// and the feedback. Errors and warnings go to Clang's diagnostics.
  GeneratedText translate();

private:
  class State;
  std::unique_ptr<State> Self;
};

} // namespace acccc

#endif
