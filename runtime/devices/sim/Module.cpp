#include "devices/sim/Module.h"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <cxxabi.h>
#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

namespace acccc::runtime::sim {
namespace {

/// An embedded image need not be aligned.
template <typename T> T recordAt(std::string_view Bytes, std::size_t Offset) {
  T Record{};
  if (Offset < Bytes.size())
    Bytes.copy(reinterpret_cast<char *>(&Record), sizeof Record, Offset);
  return Record;
}

std::string_view stringAt(std::string_view Table, std::size_t Offset) {
  Table.remove_prefix(std::min(Offset, Table.size()));
  return Table.substr(0, Table.find('\0'));
}

std::string demangled(const std::string &Name) {
  if (!Name.starts_with("_Z"))
    return Name;
  char *Plain = abi::__cxa_demangle(Name.c_str(), nullptr, nullptr, nullptr);
  std::string Result = Plain ? Plain : Name;
  std::free(Plain);
  return Result;
}

/// With no result type, parameters or unnamed namespace.
std::string functionName(const std::string &Symbol) {
  std::string Name = demangled(Symbol);
  for (const std::string_view Noise : {"void ", "(anonymous namespace)::"})
    if (Name.starts_with(Noise))
      Name.erase(0, Noise.size());
  return Name.substr(0, Name.find('('));
}

std::string variableName(std::string_view Symbol) {
  const std::string Name = demangled(std::string(Symbol));
  return Name.substr(Name.rfind(':') + 1);
}

/// Gives a path to a copy of the bytes. The file stays open, since the loader
/// would take a second file with the same path for the first.
std::string fileInMemory(std::string_view Bytes) {
  const int File = memfd_create("acccc-sim-module", MFD_CLOEXEC);
  while (File >= 0 && !Bytes.empty()) {
    const ssize_t Written = write(File, Bytes.data(), Bytes.size());
    if (Written <= 0)
      break;
    Bytes.remove_prefix(Written);
  }
  // With the process's number, a debugger can open it too.
  return Bytes.empty() ? "/proc/" + std::to_string(getpid()) + "/fd/" +
                             std::to_string(File)
                       : "";
}

} // namespace

Status Module::load(std::string_view Bytes) {
  const std::string Failure = "the simulated device cannot load its kernels: ";
  Image = Bytes;
  if (!readSections())
    return {Failure + "they were not built with -ta=sim"};
  const std::string Path = fileInMemory(Image);
  if (Path.empty())
    return {Failure + std::strerror(errno)};
  Handle = dlopen(Path.c_str(), RTLD_NOW | RTLD_LOCAL);
  link_map *Map = nullptr;
  if (!Handle || dlinfo(Handle, RTLD_DI_LINKMAP, static_cast<void *>(&Map)))
    return {Failure + dlerror()};
  Base = Map->l_addr;
  Place = static_cast<unsigned *>(symbol("acccc_sim_place"));
  if (!Place)
    return {Failure + "they were built without its checks"};
  readSharedVariables();
  return {};
}

bool Module::readSections() {
  if (!Image.starts_with(ELFMAG))
    return false;
  const auto File = recordAt<Elf64_Ehdr>(Image, 0);
  const auto HeaderOf = [&](std::size_t Index) {
    return recordAt<Elf64_Shdr>(Image,
                                File.e_shoff + Index * sizeof(Elf64_Shdr));
  };
  const std::string_view Names = contents(HeaderOf(File.e_shstrndx));
  Sections.clear();
  for (std::size_t Index = 0; Index < File.e_shnum; ++Index)
    Sections.push_back(
        {stringAt(Names, HeaderOf(Index).sh_name), HeaderOf(Index)});
  return true;
}

void Module::readSharedVariables() {
  const Section *Home = sectionNamed("acccc_shared");
  const Section *Symbols = sectionNamed(".symtab");
  const Section *Names = sectionNamed(".strtab");
  if (!Home || !Symbols || !Names)
    return;
  SharedBits.resize(Bitmap::storageFor(Home->Header.sh_size));
  Shared = {Base + Home->Header.sh_addr, Home->Header.sh_size,
            SharedBits.data()};
  const std::string_view Table = contents(Symbols->Header);
  for (std::size_t At = 0; At < Table.size(); At += sizeof(Elf64_Sym)) {
    const auto Symbol = recordAt<Elf64_Sym>(Table, At);
    if (Symbol.st_shndx != Home - Sections.data() || Symbol.st_size == 0)
      continue;
    const std::string Name =
        variableName(stringAt(contents(Names->Header), Symbol.st_name));
    if (!Name.starts_with("acccc_gap"))
      SharedVariables.push_back({Name, Base + Symbol.st_value, Symbol.st_size,
                                 Name == "acccc_dynamic_shared"});
  }
}

std::string_view Module::contents(const Elf64_Shdr &Header) const {
  return Image.substr(std::min<std::size_t>(Header.sh_offset, Image.size()),
                      Header.sh_size);
}

const Module::Section *Module::sectionNamed(std::string_view Name) const {
  const auto Found = std::ranges::find(Sections, Name, &Section::Name);
  return Found == Sections.end() ? nullptr : &*Found;
}

const Module::Section *Module::sectionAt(std::uintptr_t Address) const {
  for (const Section &Each : Sections)
    if (Address - Base - Each.Header.sh_addr < Each.Header.sh_size &&
        (Each.Header.sh_flags & SHF_ALLOC))
      return &Each;
  return nullptr;
}

void *Module::symbol(const std::string &Name) const {
  return dlsym(Handle, Name.c_str());
}

const Kernel *Module::kernel(const std::string &Name) {
  if (const auto Known = Kernels.find(Name); Known != Kernels.end())
    return &Known->second;
  const auto *Exported =
      static_cast<const acccc_sim_kernel *>(symbol("acccc_sim_kernel_" + Name));
  if (!Exported)
    return nullptr;
  Kernel Found{functionName(Name), *Exported};
  constexpr std::string_view Bounds = "acccc_bounds_";
  const Section *Home =
      sectionAt(reinterpret_cast<std::uintptr_t>(Exported->Code));
  if (Home && Home->Name.starts_with(Bounds))
    std::from_chars(Home->Name.begin() + Bounds.size(), Home->Name.end(),
                    Found.MostThreads);
  return &(Kernels[Name] = std::move(Found));
}

const SharedVariable *Module::sharedVariableNear(std::uintptr_t Address) const {
  const auto Distance = [&](const SharedVariable &Each) {
    const std::uintptr_t Last = Each.Start + Each.Bytes - 1;
    return std::max(Address, Each.Start) - std::min(Address, Last);
  };
  const auto Found = std::ranges::min_element(SharedVariables, {}, Distance);
  constexpr std::size_t Near = 256;
  return Found == SharedVariables.end() ||
                 (Distance(*Found) > Near && !Shared.covers(Address))
             ? nullptr
             : &*Found;
}

bool Module::allows(std::uintptr_t Start, std::size_t Bytes,
                    bool IsWrite) const {
  const Section *Home = sectionAt(Start);
  if (!Home || Home != sectionAt(Start + Bytes - 1))
    return false;
  if (Home->Name == ".rodata" || Home->Name == ".data.rel.ro" ||
      Home->Name == "acccc_constant")
    return !IsWrite;
  return Home->Name == ".data" || Home->Name == ".bss";
}

SourceLine Module::lineOf(const void *Instruction) const {
  const Section *Lines = sectionNamed(".debug_line");
  return findLine(Lines ? contents(Lines->Header) : "",
                  reinterpret_cast<std::uintptr_t>(Instruction) - Base);
}

} // namespace acccc::runtime::sim
