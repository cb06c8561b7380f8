#include "Frontend/Action.h"

#include "clang/Frontend/FrontendPluginRegistry.h"

// Clang finds a plugin through a static object; the registry links it in place.
// NOLINTNEXTLINE(bugprone-throwing-static-initialization)
static clang::FrontendPluginRegistry::Add<acccc::PluginAction>
    Registration(acccc::PluginName, "compile #pragma acc regions");
