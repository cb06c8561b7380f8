#include "Directive/Grammar.h"

namespace acccc {
namespace {

using namespace part;
using K = ClauseKind;
using A = Arguments;

constexpr Dialect Legacy = Dialect::Legacy;
constexpr Dialect OpenACC = Dialect::OpenACC;

constexpr std::uint8_t Optional = ClauseSpec::Optional;
constexpr std::uint8_t Once = ClauseSpec::Once;
constexpr std::uint8_t New = ClauseSpec::OpenACCOnly;

constexpr Parts Mapping = Compute | Data | Declare;
constexpr Parts Queued = Compute | Data | EnterData | ExitData | Update | Wait;

} // namespace

llvm::ArrayRef<DirectiveSpec> directiveTable() {
  static constexpr auto Table = std::to_array<DirectiveSpec>({
      {"region", Kernels, Legacy},
      {"region for", Kernels | Loop, Legacy},
      {"region do", Kernels | Loop, Legacy},
      {"region loop", Kernels | Loop, Legacy},
      {"for", Loop, Legacy},
      {"do", Loop, Legacy},
      {"scalar region", Parallel | Serial, Legacy},
      {"data region", Data, Legacy},
      {"device data", Data, Legacy, true},
      {"updatein", Update, Legacy, true},
      {"updateout", Update, Legacy, true},
      {"copy", Declare, Legacy, true},
      {"copyin", Declare, Legacy, true},
      {"copyout", Declare, Legacy, true},
      {"local", Declare, Legacy, true},
      {"create", Declare, Legacy, true},
      {"present", Declare, Legacy, true},
      {"deviceptr", Declare, Legacy, true},
      {"device_resident", Declare, Legacy, true},
      {"link", Declare, Legacy, true},
      {"mirror", Declare, Legacy, true},
      {"reflected", Declare, Legacy, true},

      {"kernels", Kernels, OpenACC},
      {"kernels loop", Kernels | Loop, OpenACC},
      {"kernels for", Kernels | Loop, OpenACC},
      {"loop", Loop, OpenACC},
      {"parallel", Parallel, OpenACC},
      {"parallel loop", Parallel | Loop, OpenACC},
      {"parallel for", Parallel | Loop, OpenACC},
      {"serial", Parallel | Serial, OpenACC},
      {"serial loop", Parallel | Serial | Loop, OpenACC},
      {"data", Data, OpenACC},
      {"enter data", EnterData, OpenACC},
      {"exit data", ExitData, OpenACC},
      {"update", Update, OpenACC},
      {"declare", Declare, OpenACC},
      {"cache", Cache, OpenACC, true},
      {"wait", Wait, OpenACC, true},
      {"host_data", HostData, OpenACC},
      {"atomic", Atomic, OpenACC},
      {"routine", Routine, OpenACC, true},
      {"init", Setting | Init, OpenACC},
      {"shutdown", Setting | Shutdown, OpenACC},
      {"set", Setting | Set, OpenACC},
      {"compare", Compare, OpenACC, true},
  });
  return Table;
}

llvm::ArrayRef<ClauseSpec> clauseTable() {
  static constexpr auto Table = std::to_array<ClauseSpec>({
      // How a loop runs.
      {"host", K::Host, A::Width, Loop, Optional},
      {"parallel", K::Parallel, A::Width, Loop, Optional},
      {"gang", K::Gang, A::Sizes, Loop | Routine, Optional | New,
       "num static dim"},
      {"worker", K::Worker, A::Width, Loop | Routine, Optional | New, "num"},
      {"vector", K::Vector, A::Width, Loop | Routine, Optional, "length"},
      {"seq", K::Seq, A::Width, Loop | Routine, Optional},
      {"auto", K::Auto, A::None, Loop, New},
      {"independent", K::Independent, A::None, Loop},
      {"unroll", K::Unroll, A::Count, Loop},
      {"kernel", K::Kernel, A::None, Loop},
      {"collapse", K::Collapse, A::Count, Loop, Once | New, "force"},
      {"tile", K::Tile, A::Sizes, Loop, Once | New},
      {"private", K::Private, A::Sections, Loop | Parallel},
      {"firstprivate", K::FirstPrivate, A::Sections, Parallel, New},
      {"reduction", K::Reduction, A::Reduction, Loop | Parallel, New},
      {"shortloop", K::DeviceHint, A::None, Loop},
      {"cache", K::Cache, A::Sections, Loop | Cache, 0, "readonly"},

      // Data that lives as long as the construct.
      {"copy", K::Copy, A::Sections, Mapping, 0,
       "always alwaysin alwaysout capture"},
      {"copyin", K::CopyIn, A::Sections, Mapping | EnterData, 0,
       "readonly always alwaysin capture"},
      {"copyout", K::CopyOut, A::Sections, Mapping | ExitData, 0,
       "zero always alwaysout capture"},
      {"create", K::Create, A::Sections, Mapping | EnterData, New,
       "zero capture"},
      {"local", K::Create, A::Sections, Mapping},
      {"present", K::Present, A::Sections, Mapping, New},
      {"pcopy", K::Copy, A::Sections, Mapping, New},
      {"pcopyin", K::CopyIn, A::Sections, Mapping | EnterData, New},
      {"pcopyout", K::CopyOut, A::Sections, Mapping | ExitData, New},
      {"pcreate", K::Create, A::Sections, Mapping | EnterData, New},
      {"present_or_copy", K::Copy, A::Sections, Mapping, New},
      {"present_or_copyin", K::CopyIn, A::Sections, Mapping | EnterData, New},
      {"present_or_copyout", K::CopyOut, A::Sections, Mapping | ExitData, New},
      {"present_or_create", K::Create, A::Sections, Mapping | EnterData, New},
      {"device data", K::Copy, A::Sections, Data},
      {"no_create", K::NoCreate, A::Sections, Compute | Data, New},
      {"pnot", K::NoCreate, A::Sections, Compute | Data},
      {"deviceptr", K::DevicePointer, A::Sections, Mapping},
      {"mirror", K::Create, A::Sections, Mapping},
      {"reflected", K::Present, A::Sections, Declare},
      {"device_resident", K::Create, A::Sections, Declare},
      {"link", K::Link, A::Sections, Declare},

      // Data that moves at one point.
      {"update device", K::UpdateDevice, A::Sections, Kernels | Data},
      {"update in", K::UpdateDevice, A::Sections, Kernels | Data},
      {"update host", K::UpdateHost, A::Sections, Kernels | Data},
      {"update out", K::UpdateHost, A::Sections, Kernels | Data},
      {"updatein", K::UpdateDevice, A::Sections, Kernels | Data | Update},
      {"updateout", K::UpdateHost, A::Sections, Kernels | Data | Update},
      {"device", K::UpdateDevice, A::Sections, Update},
      {"in", K::UpdateDevice, A::Sections, Update},
      {"host", K::UpdateHost, A::Sections, Update},
      {"self", K::UpdateHost, A::Sections, Update, New},
      {"out", K::UpdateHost, A::Sections, Update},
      {"delete", K::Delete, A::Sections, ExitData, New},
      {"attach", K::Attach, A::Sections, Compute | Data | EnterData, New},
      {"detach", K::Detach, A::Sections, ExitData, New},
      {"use_device", K::UseDevice, A::Sections, HostData, New},
      {"compare", K::DeviceHint, A::Sections, Compare, New},

      // Where and when it runs.
      {"if", K::If, A::Condition, Queued | HostData | Setting | Atomic, Once},
      {"self", K::Self, A::Condition, Compute, Optional | Once | New},
      {"async", K::Async, A::Integer, Queued, Optional | Once},
      {"wait", K::Wait, A::Integers, Queued, Optional, "devnum queues"},
      {"num_gangs", K::NumGangs, A::Integers, Compute, Once | New},
      {"num_workers", K::NumWorkers, A::Integer, Compute, Once | New},
      {"vector_length", K::VectorLength, A::Integer, Compute, Once | New},
      {"default", K::Default, A::Names, Compute | Data, Once | New,
       "none present"},
      {"device_type", K::DeviceType, A::Names,
       Compute | Loop | Data | Update | Routine | Setting, New},
      {"dtype", K::DeviceType, A::Names,
       Compute | Loop | Data | Update | Routine | Setting, New},
      {"finalize", K::Finalize, A::None, ExitData, New},
      {"if_present", K::IfPresent, A::None, Update | HostData, New},
      {"device_num", K::DeviceNum, A::Integer, Setting, Once | New},
      {"default_async", K::DefaultAsync, A::Integer, Set, Once | New},

      {"routine", K::Routine, A::Names, Routine, Optional | Once | New},
      {"bind", K::Bind, A::Names, Routine, Once | New},
      {"nohost", K::NoHost, A::None, Routine, New},
      {"read", K::AtomicForm, A::None, Atomic, New},
      {"write", K::AtomicForm, A::None, Atomic, New},
      {"update", K::AtomicForm, A::None, Atomic, New},
      {"capture", K::AtomicForm, A::None, Atomic, New},
  });
  return Table;
}

} // namespace acccc
