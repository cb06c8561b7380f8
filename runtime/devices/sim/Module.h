#ifndef ACCCC_RUNTIME_DEVICES_SIM_MODULE_H
#define ACCCC_RUNTIME_DEVICES_SIM_MODULE_H

#include "devices/Device.h"
#include "devices/sim/Bitmap.h"
#include "devices/sim/LineTable.h"

#include <acccc/sim/interface.h>

#include <elf.h>
#include <unordered_map>

namespace acccc::runtime::sim {

struct Kernel {
  /// As the user wrote it.
  std::string Name;
  acccc_sim_kernel Exported;
  /// From __launch_bounds__, or zero.
  unsigned MostThreads = 0;
};

struct SharedVariable {
  std::string Name;
  std::uintptr_t Start;
  std::size_t Bytes;
  /// An extern __shared__ array: the launch gives its size.
  bool IsDynamic;
};

/// A shared object with kernels, loaded with globals of its own. It stays
/// loaded as long as the process.
class Module {
public:
  /// The image must last as well.
  Status load(std::string_view Bytes);

  /// Each gives null if there is none.
  void *symbol(const std::string &Name) const;
  const Kernel *kernel(const std::string &Name);
  /// The one at Address, or else the nearest.
  const SharedVariable *sharedVariableNear(std::uintptr_t Address) const;

  /// The built-in variables of the running thread.
  unsigned *place() const { return Place; }
  /// All of its shared memory, with no byte in use between launches.
  Bitmap sharedMemory() const { return Shared; }
  /// Whether the bytes are constants or __device__ variables that allow this.
  bool allows(std::uintptr_t Start, std::size_t Bytes, bool IsWrite) const;
  SourceLine lineOf(const void *Instruction) const;

private:
  struct Section {
    std::string_view Name;
    Elf64_Shdr Header;
  };

  bool readSections();
  void readSharedVariables();
  const Section *sectionNamed(std::string_view Name) const;
  const Section *sectionAt(std::uintptr_t Address) const;
  std::string_view contents(const Elf64_Shdr &Header) const;

  std::string_view Image;
  void *Handle = nullptr;
  std::uintptr_t Base = 0;
  unsigned *Place = nullptr;
  std::vector<Section> Sections;
  std::vector<SharedVariable> SharedVariables;
  std::vector<std::uint8_t> SharedBits;
  Bitmap Shared;
  std::unordered_map<std::string, Kernel> Kernels;
};

} // namespace acccc::runtime::sim

#endif
