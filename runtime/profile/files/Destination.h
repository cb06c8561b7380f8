#ifndef ACCCC_RUNTIME_PROFILE_FILES_DESTINATION_H
#define ACCCC_RUNTIME_PROFILE_FILES_DESTINATION_H

#include "devices/Device.h"

#include <charconv>
#include <concepts>
#include <string_view>

namespace acccc::runtime {

/// Text on its way to a file. It depends on no locale.
class TextWriter {
public:
  explicit TextWriter(int File) : File(File), Buffer(1 << 16) {}

  TextWriter &operator<<(std::string_view Text);
  template <std::integral Number> TextWriter &operator<<(Number Value) {
    constexpr std::size_t MostDigits = 24;
    if (Used + MostDigits > Buffer.size())
      flush();
    Used =
        std::to_chars(&Buffer[Used], &Buffer.back(), Value).ptr - Buffer.data();
    return *this;
  }
  /// Gives the errno of the first failure, or zero.
  int flush();

private:
  const int File;
  int Error = 0;
  std::vector<char> Buffer;
  std::size_t Used = 0;
};

/// With U+FFFD in place of each byte that is not part of a character.
std::string asUtf8(std::string_view Bytes);
/// A string of JSON, with its quotes.
std::string asJson(std::string_view Bytes);

/// The file that a variable of the environment names, for this process.
class Destination {
public:
  explicit Destination(std::string Path) : Path(std::move(Path)) {}
  /// Pattern is absolute. `%p` in it is the process's ID and `%%` is `%`.
  /// Without `%p`, each rank of an MPI job but the first gets its number added.
  static Destination expand(const std::string &Pattern);
  static bool namesProcess(const std::string &Pattern);

  /// A device, a pipe or the like, which is written to and never replaced.
  bool isStream() const;
  /// Whether it seems that write() will succeed.
  Status check() const;
  /// A file gets all of the text, or stays as it is.
  Status write(const std::function<void(TextWriter &)> &Print) const;

  std::string Path;
};

} // namespace acccc::runtime

#endif
