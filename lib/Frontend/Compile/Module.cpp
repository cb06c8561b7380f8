#include "Frontend/Compile/Module.h"

#include "Emit/DebugLines.h"
#include "Frontend/Compile/Nvcc.h"
#include "Frontend/Compile/Tools.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace acccc {
namespace {

using Command = std::vector<std::string>;
/// Compiles a source file to an image, and gives what the tool printed.
using KernelCompiler =
    std::function<Expected<std::string>(const std::string &, StringRef)>;

/// The constructor runs ahead of the user's, which may call the runtime.
constexpr const char *ModuleText = R"(#include <acccc/directives.h>
#define ACCCC_HAS_MODULE
{0}static const struct acccc_module acccc_this_module = {{{1}UL, {2}{3}};
__attribute__((__constructor__(101))) static void acccc_start_module(void) {{
  acccc_register(&acccc_this_module);{4}
}
)";

/// Generated kernels are the same for every architecture, so one run of nvcc's
/// front end serves them all. Its PTX serves the GPUs to come.
std::string architectureFlag(const DeviceOptions &Device) {
  const std::set<unsigned> Numbers = architecturesOf(Device);
  std::string Flag = formatv(
      "--generate-code=arch=compute_{0},code=[compute_{0}", *Numbers.begin());
  for (const unsigned Number : Numbers)
    Flag += ",sm_" + utostr(Number);
  return Flag + "]";
}

Expected<KernelCompiler> cudaCompiler(StringRef Name,
                                      const DeviceOptions &Device) {
  Expected<Toolkit> Installed = Toolkit::find(Device.CudaPath);
  if (!Installed)
    return createStringError("cannot build for '-ta=nvidia', since " +
                             toString(Installed.takeError()));
  return [Name, &Device, Installed = *Installed](const std::string &Source,
                                                 StringRef Image) {
    Command Words = {"--fatbin", "--std=c++17", "--disable-warnings", "-I",
                     installationRoot() + "/include"};
    // An image holds the path of the main file, which must not be a random one.
    if (!Device.KeepsFiles)
      append_values(Words, "--x=cu", "-include", Source);
    Words.push_back(architectureFlag(Device));
    append_range(Words, nvccFlags(Device));
    return runNvcc(Installed, Words, Device.KeepsFiles ? Name : "/dev/null",
                   Image);
  };
}

KernelCompiler simCompiler(StringRef Name, const DeviceOptions &Device) {
  return [Name, &Device](const std::string &Source, StringRef Image) {
    Command Words = {
        clangPath(),
        "--config=" + installationRoot() + "/include/acccc/sim/module.cfg",
        "-w", "-xc++", Device.Fuses ? "-ffp-contract=on" : "-ffp-contract=off"};
    append_range(Words, Device.HostFlags);
    const std::string Folder = sys::path::parent_path(Source).str();
    append_values(Words, "-ffile-prefix-map=" + Folder + "=.",
                  Device.KeepsFiles ? "./" + Name.str() : Source, "-o",
                  Image.str());
    return runTool(Words);
  };
}

/// Text as a string literal, which every kind of output can hold.
std::string literalOf(StringRef Bytes) {
  constexpr unsigned BytesPerLine = 64;
  std::string Text = "\"";
  for (const auto [Index, Byte] : enumerate(Bytes.bytes())) {
    if (Index % BytesPerLine == 0)
      Text += "\"\n\"";
    Text +=
        {'\\', hexdigit(Byte / 64), hexdigit(Byte / 8 % 8), hexdigit(Byte % 8)};
  }
  return Text + "\"";
}

class ModuleBuilder {
public:
  ModuleBuilder(StringRef Kernels, StringRef Name, const DeviceOptions &Device)
      : Kernels(Kernels), Name(Name), Device(Device) {}

  Error addImage(StringRef Target, Expected<KernelCompiler> Tool) {
    if (!Tool)
      return Tool.takeError();
    Expected<std::string> Image =
        Kernels.empty() ? std::string()
                        : compile(*Tool, Target == "sim" ? pinLines(Kernels)
                                                         : Kernels.str());
    if (!Image)
      return createStringError("the kernels in '" + Name +
                               "' do not compile for '-ta=" + Target +
                               "': " + toString(Image.takeError()));
    Arrays += formatv("__attribute__((__aligned__(16))) static const char "
                      "acccc_{0}_image[] = {1};\n",
                      Target, literalOf(*Image));
    Members += formatv("acccc_{0}_image, {1}, ", Target, Image->size());
    return Error::success();
  }

  void omitImage() { Members += "0, 0, "; }

  /// The same kernels built in another way make another module.
  std::string render(bool HasHostCode) const {
    return formatv(ModuleText, Arrays, xxh3_64bits(Arrays), Members,
                   int(HasHostCode),
                   Device.Times ? "\n  acccc_enable_timing();" : "");
  }

private:
  Expected<std::string> compile(const KernelCompiler &Tool,
                                const std::string &Text) const {
    Expected<ScratchFile> Source = ScratchFile::create("cu");
    if (!Source)
      return Source.takeError();
    Expected<ScratchFile> Image = ScratchFile::create("fatbin");
    if (!Image)
      return Image.takeError();
    if (Error Failure =
            writeFile(Source->path(), "#line 1 " + literalName() + "\n" + Text))
      return Failure;
    Expected<std::string> Printed = Tool(Source->path(), Image->path());
    if (!Printed)
      return Printed;
    if (Device.PrintsResources)
      errs() << *Printed;
    return readFile(Image->path());
  }

  std::string literalName() const {
    std::string Text;
    raw_string_ostream(Text).write_escaped(Name);
    return '"' + Text + '"';
  }

  StringRef Kernels;
  StringRef Name;
  const DeviceOptions &Device;
  std::string Arrays;
  std::string Members;
};

} // namespace

Expected<std::string> buildModule(StringRef Kernels, StringRef Name,
                                  const Options &Opts,
                                  const DeviceOptions &Device) {
  if (Device.KeepsFiles && !Kernels.empty())
    if (Error Failure = writeFile(Name, Kernels))
      return Failure;
  ModuleBuilder Module(Kernels, Name, Device);
  if (!Opts.Cuda)
    Module.omitImage();
  else if (Error Failure =
               Module.addImage("nvidia", cudaCompiler(Name, Device)))
    return Failure;
  if (!Opts.Sim)
    Module.omitImage();
  else if (Error Failure = Module.addImage("sim", simCompiler(Name, Device)))
    return Failure;
  return Module.render(Opts.HasHostCode);
}

std::string moduleRequirement() {
  return "#ifndef ACCCC_HAS_MODULE\n"
         "#error \"build this file with acccc -ta=nvidia or -ta=sim\"\n"
         "#endif\n";
}

} // namespace acccc
