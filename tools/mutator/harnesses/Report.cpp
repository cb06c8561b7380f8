// Reads an input as acccc-report would, and makes both reports from it.

#include "Feedback/Json.h"
#include "Report/Gather.h"
#include "Report/Page/Page.h"
#include "Report/Text.h"

#include "llvm/Support/MemoryBuffer.h"

using namespace acccc;

namespace {

/// A refusal must say why.
template <typename T> std::optional<T> accepted(llvm::Expected<T> Result) {
  if (Result)
    return std::move(*Result);
  if (toString(Result.takeError()).empty())
    std::abort();
  return std::nullopt;
}

} // namespace

/// An input is a binary, or else a line of feedback and then a profile. The
/// first kind alone would seldom get past zlib's checksum.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  const auto Bytes =
      llvm::MemoryBuffer::getMemBufferCopy({Data, Size}, "input");
  const auto [Feedback, Profile] = Bytes->getBuffer().split('\n');
  ReportInputs In{
      .Binaries = {accepted(parseBinary(*Bytes)).value_or(Binary())},
      .Profile = accepted(parseProfile(Profile))};
  if (std::optional<UnitRecord> Unit = accepted(parseFeedback(Feedback))) {
    if (accepted(parseFeedback(toJson(*Unit))) != Unit)
      std::abort();
    In.Binaries.front().Units.push_back(std::move(*Unit));
  }
  if (!In.Profile && In.Binaries.front().Units.empty())
    return 0;
  Findings All = gatherFindings(std::move(In));
  if (Size % 2 == 0)
    All.Roofs = Peaks{1e11, 1e10, "given"};
  if (llvm::is_contained(renderText(All, /*ShowsNames=*/true), '\33') ||
      renderPage(All).empty())
    std::abort();
  return 0;
}
