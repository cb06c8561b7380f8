// Stands in for the runtime in a static program. One whose regions all stay on
// one thread names nothing but the hooks, and never calls them.

#include <acccc/generated.h>

#include <cstdio>
#include <cstdlib>
#include <initializer_list>

int acccc_watchers = 0;

void *acccc_construct_begin(int, const char *, const char *, int) {
  return &acccc_watchers;
}
void acccc_construct_end(void *) {}
void acccc_count_fragment(double, double, double, int) noexcept {}
void acccc_count_failure() noexcept {}

namespace {

[[gnu::constructor]] void warnIfAsked() {
  for (const char *Name : {"ACCCC_PROFILE", "ACCCC_TRACE"})
    if (const char *Path = std::getenv(Name); Path && *Path)
      std::fprintf(stderr,
                   "acccc: warning: %s is ignored, since the program is "
                   "linked statically\n",
                   Name);
}

} // namespace
