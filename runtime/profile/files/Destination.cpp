#include "profile/files/Destination.h"

#include "profile/Messages.h"

#include <cerrno>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <unistd.h>

namespace acccc::runtime {
namespace {

namespace fs = std::filesystem;

/// The length of the character that Bytes start with; zero if they do not.
std::size_t characterAt(std::string_view Bytes) {
  const auto Byte = [&](std::size_t At) -> unsigned {
    return At < Bytes.size() ? static_cast<unsigned char>(Bytes[At]) : 0;
  };
  const unsigned Lead = Byte(0);
  if (Lead < 0x80)
    return 1;
  const std::size_t Length = Lead >= 0xF0 ? 4 : Lead >= 0xE0 ? 3 : 2;
  // These rule out long forms, surrogates and what lies beyond U+10FFFF.
  const unsigned Least = Lead == 0xE0 ? 0xA0 : Lead == 0xF0 ? 0x90 : 0x80;
  const unsigned Most = Lead == 0xED ? 0x9F : Lead == 0xF4 ? 0x8F : 0xBF;
  bool IsValid =
      Lead >= 0xC2 && Lead <= 0xF4 && Byte(1) >= Least && Byte(1) <= Most;
  for (std::size_t At = 2; At < Length; ++At)
    IsValid &= (Byte(At) & 0xC0) == 0x80;
  return IsValid ? Length : 0;
}

std::string substituted(const std::string &Pattern, const std::string &Id) {
  std::string Path;
  for (std::size_t At = 0; At < Pattern.size(); ++At) {
    const std::string_view Next = std::string_view(Pattern).substr(At, 2);
    Path += Next == "%p" ? Id : std::string(1, Pattern[At]);
    At += Next == "%p" || Next == "%%" ? 1 : 0;
  }
  return Path;
}

/// Zero outside an MPI job.
long rankInJob() {
  for (const char *Name : {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK"})
    if (const char *Rank = std::getenv(Name))
      return std::strtol(Rank, nullptr, 10);
  return 0;
}

Status statusOf(int Error) { return {Error ? std::strerror(Error) : ""}; }

/// A new file that can take the place of Target, or of what that links to.
struct Draft {
  explicit Draft(const std::string &Path) : Target(Path) {
    constexpr int MostLinks = 40;
    constexpr int MostTries = 100;
    std::error_code Ignored;
    for (int Link = 0; Link < MostLinks && fs::is_symlink(Target, Ignored);
         ++Link)
      Target = Target.parent_path() / fs::read_symlink(Target, Ignored);
    for (int Try = 0; Try < MostTries; ++Try) {
      Own = Target.parent_path() / format(".acccc-%d-%d", getpid(), Try);
      File = open(Own.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
      Error = File < 0 ? errno : 0;
      if (Error != EEXIST)
        break;
    }
  }

  /// Gives the first error.
  int end(bool IsKept) {
    if (File < 0)
      return Error;
    if (close(File) != 0 && Error == 0)
      Error = errno;
    if (IsKept && Error == 0 && rename(Own.c_str(), Target.c_str()) != 0)
      Error = errno;
    if (!IsKept || Error != 0)
      unlink(Own.c_str());
    return Error;
  }

  fs::path Target;
  fs::path Own;
  int File = -1;
  int Error = 0;
};

/// A closed pipe or a limit on sizes must not change the program's status.
int printTo(int File, const std::function<void(TextWriter &)> &Print) {
  sigset_t Fatal;
  sigset_t Before;
  sigemptyset(&Fatal);
  sigaddset(&Fatal, SIGPIPE);
  sigaddset(&Fatal, SIGXFSZ);
  pthread_sigmask(SIG_BLOCK, &Fatal, &Before);
  TextWriter Out(File);
  Print(Out);
  const int Error = Out.flush();
  if (const timespec AtOnce = {}; Error == EPIPE || Error == EFBIG)
    sigtimedwait(&Fatal, nullptr, &AtOnce);
  pthread_sigmask(SIG_SETMASK, &Before, nullptr);
  return Error;
}

} // namespace

TextWriter &TextWriter::operator<<(std::string_view Text) {
  while (!Text.empty()) {
    if (Used == Buffer.size())
      flush();
    const std::size_t Count = Text.copy(&Buffer[Used], Buffer.size() - Used);
    Used += Count;
    Text.remove_prefix(Count);
  }
  return *this;
}

int TextWriter::flush() {
  for (std::size_t Done = 0; Done < Used && Error == 0;) {
    const ssize_t Count = ::write(File, &Buffer[Done], Used - Done);
    if (Count >= 0)
      Done += Count;
    else if (errno != EINTR)
      Error = errno;
  }
  Used = 0;
  return Error;
}

std::string asUtf8(std::string_view Bytes) {
  std::string Text;
  while (!Bytes.empty()) {
    const std::size_t Length = characterAt(Bytes);
    Text += Length != 0 ? Bytes.substr(0, Length) : "\xEF\xBF\xBD";
    Bytes.remove_prefix(std::max<std::size_t>(Length, 1));
  }
  return Text;
}

std::string asJson(std::string_view Bytes) {
  std::string Text = "\"";
  for (const char Each : asUtf8(Bytes))
    if (Each == '"' || Each == '\\')
      Text += {'\\', Each};
    else if (static_cast<unsigned char>(Each) < ' ')
      Text += format("\\u%04x", Each);
    else
      Text += Each;
  return Text + '"';
}

bool Destination::namesProcess(const std::string &Pattern) {
  return substituted(Pattern, "") != substituted(Pattern, "0");
}

Destination Destination::expand(const std::string &Pattern) {
  Destination Own(substituted(Pattern, std::to_string(getpid())));
  if (const long Rank = rankInJob();
      Rank != 0 && !namesProcess(Pattern) && !Own.isStream()) {
    fs::path Path = Own.Path;
    Own.Path = Path.replace_extension(format(".%ld", Rank) +
                                      Path.extension().string());
  }
  return Own;
}

bool Destination::isStream() const {
  std::error_code Ignored;
  // These may lead to the file that takes the program's own output.
  return Path.starts_with("/dev/std") || Path.starts_with("/dev/fd/") ||
         Path.starts_with("/proc/") || fs::is_other(Path, Ignored);
}

Status Destination::check() const {
  if (std::error_code Ignored; fs::is_directory(Path, Ignored))
    return statusOf(EISDIR);
  if (access(Path.c_str(), W_OK) != 0 && (errno != ENOENT || isStream()))
    return statusOf(errno);
  return isStream() ? Status() : statusOf(Draft(Path).end(/*IsKept=*/false));
}

Status
Destination::write(const std::function<void(TextWriter &)> &Print) const {
  if (!isStream()) {
    Draft New(Path);
    if (New.Error == 0)
      New.Error = printTo(New.File, Print);
    return statusOf(New.end(/*IsKept=*/true));
  }
  std::fflush(stdout);
  // A pipe that nobody reads would block for good.
  const int File =
      open(Path.c_str(), O_WRONLY | O_APPEND | O_NONBLOCK | O_CLOEXEC);
  if (File < 0)
    return statusOf(errno);
  fcntl(File, F_SETFL, O_APPEND);
  const int Error = printTo(File, Print);
  close(File);
  return statusOf(Error);
}

} // namespace acccc::runtime
