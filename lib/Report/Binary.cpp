#include "Report/Binary.h"

#include "Feedback/Section.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace acccc {
namespace {

using ElfFile = object::ELF64LEFile;
using Section = ElfFile::Elf_Shdr;

Error damaged(Error Why) {
  return createStringError("it is cut short or damaged: " +
                           toString(std::move(Why)));
}

Error readFeedback(StringRef Contents, Binary &Out) {
  Expected<std::vector<UnitRecord>> Units = parseFrames(Contents);
  if (!Units)
    return createStringError("in its feedback, " + toString(Units.takeError()));
  append_range(Out.Units, *Units);
  return Error::success();
}

/// A note has a header of three words, and then "GNU" and its contents.
std::string buildIdIn(StringRef Note) {
  constexpr size_t HeaderBytes = 16;
  return toHex(Note.substr(HeaderBytes), /*LowerCase=*/true);
}

Error readDynamic(const ElfFile &File, const Section &Dynamic, Binary &Out) {
  auto Entries = File.getSectionContentsAsArray<ElfFile::Elf_Dyn>(Dynamic);
  if (!Entries)
    return Entries.takeError();
  Expected<StringRef> Strings = File.getLinkAsStrtab(Dynamic);
  if (!Strings)
    return Strings.takeError();
  for (const ElfFile::Elf_Dyn &Entry : *Entries) {
    const auto Name = [&] {
      return Strings->substr(Entry.getVal()).split('\0').first.str();
    };
    if (Entry.getTag() == ELF::DT_NEEDED)
      Out.Needed.push_back(Name());
    else if (Entry.getTag() == ELF::DT_RUNPATH ||
             Entry.getTag() == ELF::DT_RPATH)
      Out.RunPath = Name();
  }
  return Error::success();
}

Error readSection(const ElfFile &File, const Section &Each, Binary &Out) {
  Expected<StringRef> Name = File.getSectionName(Each);
  if (!Name)
    return damaged(Name.takeError());
  if (Each.sh_type == ELF::SHT_DYNAMIC) {
    Error Failure = readDynamic(File, Each, Out);
    return Failure ? damaged(std::move(Failure)) : Error::success();
  }
  if (*Name != FeedbackSection && *Name != ".note.gnu.build-id")
    return Error::success();
  Expected<ArrayRef<std::uint8_t>> Contents = File.getSectionContents(Each);
  if (!Contents)
    return damaged(Contents.takeError());
  if (*Name == FeedbackSection)
    return readFeedback(toStringRef(*Contents), Out);
  Out.Build = buildIdIn(toStringRef(*Contents));
  return Error::success();
}

Error readObject(StringRef Unaligned, Binary &Out) {
  if (identify_magic(Unaligned) == file_magic::bitcode)
    return createStringError(
        "it is bitcode for -flto; give the linked program");
  if (Unaligned.starts_with("{"))
    return createStringError(
        "it is JSON; name the program first, and then the profile");
  if (!Unaligned.starts_with("\177ELF"))
    return createStringError("it is no program, library or object file");
  if (object::getElfArchType(Unaligned) !=
      std::pair<unsigned char, unsigned char>(ELF::ELFCLASS64,
                                              ELF::ELFDATA2LSB))
    return createStringError(
        "it is cut short, or not for a 64-bit little-endian processor");
  // An archive aligns its members to two bytes only.
  std::unique_ptr<MemoryBuffer> Copy;
  if (!isAddrAligned(Align::Of<std::uint64_t>(), Unaligned.data()))
    Copy = MemoryBuffer::getMemBufferCopy(Unaligned);
  Expected<ElfFile> File =
      ElfFile::create(Copy ? Copy->getBuffer() : Unaligned);
  if (!File)
    return damaged(File.takeError());
  auto Sections = File->sections();
  if (!Sections)
    return damaged(Sections.takeError());
  for (const Section &Each : *Sections)
    if (Error Failure = readSection(*File, Each, Out))
      return Failure;
  return Error::success();
}

Error readMember(const object::Archive::Child &Member, Binary &Out) {
  // LLVM checks a member's size only on its way to the next one.
  if (Error Failure = Member.getNext().takeError())
    return damaged(std::move(Failure));
  Expected<MemoryBufferRef> Bytes = Member.getMemoryBufferRef();
  if (!Bytes)
    return damaged(Bytes.takeError());
  // An archive may hold other files too.
  if (identify_magic(Bytes->getBuffer()) == file_magic::unknown)
    return Error::success();
  if (Error Failure = readObject(Bytes->getBuffer(), Out))
    return createStringError("member '" + Bytes->getBufferIdentifier() +
                             "': " + toString(std::move(Failure)));
  return Error::success();
}

Error readArchive(MemoryBufferRef Bytes, Binary &Out) {
  auto Library = object::Archive::create(Bytes);
  if (!Library)
    return damaged(Library.takeError());
  Error Listing = Error::success();
  for (const object::Archive::Child &Member : (*Library)->children(Listing))
    if (Error Failure = readMember(Member, Out))
      return joinErrors(std::move(Failure), std::move(Listing));
  return Listing ? damaged(std::move(Listing)) : Error::success();
}

} // namespace

Expected<Binary> parseBinary(MemoryBufferRef Bytes) {
  const StringRef Contents = Bytes.getBuffer();
  if (Contents.empty())
    return createStringError("it is empty");
  Binary Result{.Path = Bytes.getBufferIdentifier().str()};
  const bool IsArchive = Contents.starts_with(object::ArchiveMagic) ||
                         Contents.starts_with(object::ThinArchiveMagic);
  if (Error Failure =
          IsArchive ? readArchive(Bytes, Result) : readObject(Contents, Result))
    return Failure;
  return Result;
}

} // namespace acccc
