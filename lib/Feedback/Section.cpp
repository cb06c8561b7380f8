#include "Feedback/Section.h"

#include "Feedback/Json.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace acccc {
namespace {

constexpr StringLiteral Magic = "acccc-fb";
constexpr std::uint32_t Version = 1;

struct FrameHeader {
  support::ulittle32_t Version;
  support::ulittle32_t PackedBytes;
  support::ulittle32_t Bytes;
};

/// Takes one frame off the front of Rest.
Expected<UnitRecord> takeFrame(StringRef &Rest) {
  // zlib packs by at most this factor, so a damaged length takes little memory.
  constexpr std::uint64_t MostRatio = 1032;
  if (!Rest.consume_front(Magic))
    return createStringError("it is damaged: a frame does not start with '" +
                             Magic + "'");
  FrameHeader Header;
  if (Rest.size() < sizeof Header)
    return createStringError("it is cut short");
  std::memcpy(&Header, Rest.data(), sizeof Header);
  Rest = Rest.drop_front(sizeof Header);
  if (Header.Version > Version)
    return createStringError("it has frames of version " +
                             Twine(Header.Version.value()) +
                             "; use a newer acccc");
  if (Header.PackedBytes > Rest.size())
    return createStringError("it is cut short");
  if (Header.Version == 0 || Header.Bytes == 0 ||
      Header.Bytes > Header.PackedBytes * MostRatio)
    return createStringError("it is damaged: a frame has an impossible header");
  SmallVector<std::uint8_t> Json;
  if (Error Failure = compression::zlib::decompress(
          arrayRefFromStringRef(Rest.take_front(Header.PackedBytes)), Json,
          Header.Bytes))
    return createStringError("it is damaged: " + toString(std::move(Failure)));
  Rest = Rest.drop_front(Header.PackedBytes);
  return parseFeedback(toStringRef(Json));
}

} // namespace

std::string frameOf(const UnitRecord &Unit) {
  const std::string Json = toJson(Unit);
  SmallVector<std::uint8_t> Packed;
  compression::zlib::compress(arrayRefFromStringRef(Json), Packed);
  std::string Frame = Magic.str();
  raw_string_ostream OS(Frame);
  for (const size_t Field : {size_t(Version), Packed.size(), Json.size()})
    support::endian::write(OS, std::uint32_t(Field), endianness::little);
  OS << toStringRef(Packed);
  return Frame;
}

std::string assemblyToStore(const UnitRecord &Unit) {
  std::string Text;
  raw_string_ostream OS(Text);
  OS << ".pushsection " << FeedbackSection << ",\"\",%progbits\n.ascii \"";
  for (const unsigned char Byte : frameOf(Unit))
    OS << format("\\%03o", Byte);
  OS << "\"\n.popsection\n";
  return Text;
}

Expected<std::vector<UnitRecord>> parseFrames(StringRef Section) {
  std::vector<UnitRecord> Units;
  for (Section = Section.ltrim('\0'); !Section.empty();
       Section = Section.ltrim('\0')) {
    Expected<UnitRecord> Unit = takeFrame(Section);
    if (!Unit)
      return Unit.takeError();
    Units.push_back(std::move(*Unit));
  }
  return Units;
}

} // namespace acccc
