#include "Report/Page/Page.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace acccc {

std::string renderPage(const Findings &Found) {
  std::string Page;
  llvm::raw_string_ostream Out(Page);
  Out << "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<pre>";
  for (const FileFindings &File : Found.Files)
    llvm::printHTMLEscaped(File.Text, Out);
  Out << "</pre>\n";
  return Page;
}

} // namespace acccc
