#ifndef ACCCC_FEEDBACK_DOCUMENT_H
#define ACCCC_FEEDBACK_DOCUMENT_H

#include "llvm/Support/JSON.h"

namespace acccc {

/// Parses JSON that must be of this format, in this version or an earlier one.
llvm::Expected<llvm::json::Value> parseDocument(llvm::StringRef Text,
                                                llvm::StringRef Format,
                                                std::int64_t Version);

/// Takes members out of a JSON object. One that is absent keeps its value; one
/// of a wrong type makes ok() false, and is reported to the path.
class Members {
public:
  Members(const llvm::json::Value &Object, llvm::json::Path Where);

  Members &operator()(llvm::StringLiteral Name, std::string &Out);
  Members &operator()(llvm::StringLiteral Name, bool &Out);
  /// No number may be negative.
  Members &operator()(llvm::StringLiteral Name, std::int64_t &Out);
  Members &operator()(llvm::StringLiteral Name, unsigned &Out);
  Members &operator()(llvm::StringLiteral Name, double &Out);
  template <typename T>
  Members &operator()(llvm::StringLiteral Name, std::vector<T> &Out) {
    IsSound = IsSound && Mapper.mapOptional(Name, Out);
    return *this;
  }

  bool ok() const { return IsSound; }

private:
  void require(bool Holds, llvm::StringLiteral Name);

  llvm::json::Path Where;
  llvm::json::ObjectMapper Mapper;
  bool IsSound;
};

/// Reads a whole document with the fromJSON of its type.
template <typename T>
llvm::Expected<T> readDocument(llvm::StringRef Text, llvm::StringRef Format,
                               std::int64_t Version) {
  llvm::Expected<llvm::json::Value> Tree = parseDocument(Text, Format, Version);
  if (!Tree)
    return Tree.takeError();
  T Result;
  llvm::json::Path::Root Root(Format);
  if (!fromJSON(*Tree, Result, Root))
    return llvm::createStringError("it is damaged: " +
                                   llvm::toString(Root.getError()));
  return Result;
}

} // namespace acccc

#endif
