#include "devices/remote/guards/Globals.h"

#include "devices/remote/guards/Names.h"
#include "profile/Messages.h"
#include "profile/Objects.h"

#include <cstring>
#include <fstream>

namespace acccc::runtime::remote::guards {
namespace {

/// The tables of a module's file, which are not loaded with it.
class ElfFile {
public:
  explicit ElfFile(const char *Path) : In(Path, std::ios::binary) {
    const Elf64_Ehdr Head = read<Elf64_Ehdr>(0, sizeof Head).front();
    Sections =
        read<Elf64_Shdr>(Head.e_shoff, Head.e_shnum * sizeof(Elf64_Shdr));
    if (!In || Head.e_shstrndx >= Sections.size())
      fail(format("a server cannot read the sections of '%s', so it cannot "
                  "guard the program's globals",
                  Path));
    SectionNames = contents<char>(Sections[Head.e_shstrndx]);
  }

  template <class T> std::vector<T> contents(const Elf64_Shdr &Section) {
    return read<T>(Section.sh_offset, Section.sh_size);
  }
  std::string_view nameOf(const Elf64_Shdr &Section) const {
    return &SectionNames[Section.sh_name];
  }

  std::vector<Elf64_Shdr> Sections;

private:
  template <class T> std::vector<T> read(std::size_t From, std::size_t Bytes) {
    std::vector<T> Items(Bytes / sizeof(T));
    In.seekg(From).read(reinterpret_cast<char *>(Items.data()),
                        Items.size() * sizeof(T));
    return Items;
  }

  std::ifstream In;
  std::vector<char> SectionNames;
};

/// Where the copies of Mark.s lie in one kind of data, rising.
std::vector<Address> marks(const Object &Module, bool InZeros) {
  std::vector<Address> Found;
  for (const std::string_view Note : Module.notes("acccc", 1)) {
    Address Distance = 0;
    const char *Field = Note.data() + (InZeros ? sizeof Distance : 0);
    std::memcpy(&Distance, Field, sizeof Distance);
    Found.push_back(addressOf(Field) + Distance);
  }
  std::ranges::sort(Found);
  return Found;
}

/// Each two marks enclose some libraries.
void removeLibraries(IntervalSet &Data, const std::vector<Address> &Marks) {
  for (std::size_t Index = 0; Index + 1 < Marks.size(); Index += 2)
    Data.remove({Marks[Index], Marks[Index + 1]});
}

/// An executable holds some variables of shared libraries, such as stdout. They
/// count only if they are among the libraries' known globals.
void removeCopies(IntervalSet &Data, ElfFile &File, const Elf64_Shdr &Section,
                  Address Bias, const std::vector<Global> &Known) {
  const Elf64_Shdr &Table = File.Sections[Section.sh_link];
  const auto Symbols = File.contents<Elf64_Sym>(Table);
  const auto Names = File.contents<char>(File.Sections[Table.sh_link]);
  for (const Elf64_Rela &Each : File.contents<Elf64_Rela>(Section)) {
    if (ELF64_R_TYPE(Each.r_info) != R_X86_64_COPY)
      continue;
    const Elf64_Sym &Symbol = Symbols[ELF64_R_SYM(Each.r_info)];
    const auto Name = nameInProgram(&Names[Symbol.st_name]);
    const Address Start = Bias + Each.r_offset;
    if (!Name || std::ranges::count(Known, *Name, &Global::Name) == 0)
      Data.remove({Start, Start + Symbol.st_size});
  }
}

IntervalSet ownData(const Object &Module, ElfFile &File,
                    const std::vector<Global> &Known) {
  IntervalSet Data;
  for (const Elf64_Shdr &Section : File.Sections) {
    const std::string_view Name = File.nameOf(Section);
    const Address Start = Module.Base + Section.sh_addr;
    const Range Bytes{Start, Start + Section.sh_size};
    const bool HasMarks = Name == ".data" || Name == ".bss";
    if (HasMarks || Name == ".ldata" || Name == ".lbss")
      Data.add(Bytes);
    if (HasMarks)
      removeLibraries(Data, marks(Module, Name == ".bss"));
  }
  for (const Elf64_Shdr &Section : File.Sections)
    if (Section.sh_type == SHT_RELA && (Section.sh_flags & SHF_ALLOC))
      removeCopies(Data, File, Section, Module.Base, Known);
  return Data;
}

/// Gives false if the table lacks the static variables.
bool addSymbols(ElfFile &File, const Elf64_Shdr &Table, Address Bias,
                const IntervalSet &Data, std::vector<Global> &Out) {
  const auto Names = File.contents<char>(File.Sections[Table.sh_link]);
  bool HasFiles = false;
  for (const Elf64_Sym &Symbol : File.contents<Elf64_Sym>(Table)) {
    const char *Spelling = &Names[Symbol.st_name];
    HasFiles |= ELF64_ST_TYPE(Symbol.st_info) == STT_FILE && *Spelling;
    const Address Start = Bias + Symbol.st_value;
    const Range Bytes{Start, Start + Symbol.st_size};
    if (ELF64_ST_TYPE(Symbol.st_info) != STT_OBJECT || !Data.overlaps(Bytes))
      continue;
    if (std::optional<std::string> Name = nameInProgram(Spelling))
      Out.push_back({Bytes, std::move(*Name)});
  }
  return HasFiles;
}

void addGlobals(const Object &Module, std::vector<Global> &Out) {
  ElfFile File(Module.Path.empty() ? "/proc/self/exe" : Module.Path.c_str());
  const IntervalSet Data = ownData(Module, File, Out);
  for (const Elf64_Shdr &Section : File.Sections)
    if (Section.sh_type == SHT_SYMTAB &&
        addSymbols(File, Section, Module.Base, Data, Out))
      return;
  for (const Range Bytes : Data.within())
    Out.push_back({Bytes, ""});
}

} // namespace

std::vector<Global> findGlobals() {
  std::vector<Global> All;
  const std::vector<Object> Modules = loadedObjects();
  for (const Object &Module : Modules)
    if (&Module != Modules.data() && !marks(Module, false).empty())
      addGlobals(Module, All);
  addGlobals(Modules.front(), All);
  return All;
}

} // namespace acccc::runtime::remote::guards
