#include "Report/Page/Page.h"

#include "Report/Page/Assets.h"
#include "Report/Page/PageData.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/SHA256.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace acccc {
namespace {

/// By this, the page's policy allows its own script and style, and no other.
std::string hashForPolicy(StringRef Text) {
  return "'sha256-" + encodeBase64(SHA256::hash(arrayRefFromStringRef(Text))) +
         "'";
}

/// Without a '<', nothing can end the element that holds it.
void writeInert(StringRef Json, raw_ostream &Out) {
  ListSeparator Escape("\\u003c");
  for (const StringRef Piece : split(Json, '<'))
    Out << Escape << Piece;
}

} // namespace

std::string renderPage(const Findings &Found) {
  std::string Page;
  raw_string_ostream Out(Page);
  Out << "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n"
      << "<meta charset=\"utf-8\">\n"
      << "<meta http-equiv=\"Content-Security-Policy\" content=\""
      << "default-src 'none'; base-uri 'none'; form-action 'none'; script-src "
      << hashForPolicy(PageScript) << "; style-src " << hashForPolicy(PageStyle)
      << "\">\n"
      << "<meta name=\"viewport\" content=\"width=device-width\">\n"
      << "<title>acccc report</title>\n"
      << "<style>" << PageStyle << "</style>\n</head>\n<body>\n"
      << PageBody << "<script type=\"application/json\" id=\"findings\">";
  writeInert(dataOfPage(Found), Out);
  Out << "</script>\n<script>" << PageScript << "</script>\n</body>\n</html>\n";
  return Page;
}

} // namespace acccc
