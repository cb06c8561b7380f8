#ifndef ACCCC_FRONTEND_ROUTINES_STORE_H
#define ACCCC_FRONTEND_ROUTINES_STORE_H

#include "Frontend/Pragma/Survey.h"
#include "Frontend/SourceEditor.h"
#include "Frontend/Tuning/Report.h"
#include "Model/Linking/Archive.h"

namespace acccc {

/// Leaves in the object file the models that the link needs: of the routines
/// that other files may call, and of the regions that call such routines.
class ModelStore {
public:
  ModelStore(const clang::ASTContext &Context, const Options &Opts,
             const ControlReport &Controls)
      : Context(Context), Opts(Opts), Controls(Controls) {}

  /// Gives what is called in place of the fragment's loops. Its entry is weak,
  /// so a link that does not define it leaves them to run as written.
  std::string addRegion(LoweredFragment &Fragment, std::string Title,
                        Remarks &Out);
  /// Stores those of the unit's routines that other files can call, and gives
  /// each routine its remark.
  void addRoutines(const DirectiveIndex &Index, const PragmaReader &Reader,
                   RegionLowering &Lowering, SourceEditor &Editor,
                   std::vector<SurveyedFunction> &Functions);

  /// For the generated code.
  std::string Text;

private:
  void addRoutine(const clang::FunctionDecl &F, RegionLowering &Lowering,
                  SourceEditor &Editor, Remarks &Out);
  std::string packed(LoweredFragment &Fragment) const;
  void keep(StoredModel Model);

  const clang::ASTContext &Context;
  const Options &Opts;
  const ControlReport &Controls;
};

/// The declarator of a region's entry. Results go by address; the parameters
/// are `p0`, `p1` and so on.
std::string headOfEntry(const std::string &Symbol,
                        llvm::ArrayRef<Var> Parameters, const VarSet &Results);

/// A region at link time. With feedback already, it has no model to plan.
struct LinkedRegion {
  LoweredFragment Fragment;
  std::string Title;
  Remarks Feedback;
};
/// Gives the entries of the regions in the file Opts.LinkedModels. Compile
/// plans one, and gives the call of what it generated.
llvm::Expected<std::string>
generateEntries(const Options &Opts,
                llvm::function_ref<std::string(LinkedRegion &)> Compile);

} // namespace acccc

#endif
