// A profiling tool that prints every event.
#include <acc_prof.h>
#include <stdio.h>

static void show(acc_prof_info *info, acc_event_info *event, acc_api_info *api) {
  static const char *const names[] = {
      "none", "init", "/init", "shutdown", "/shutdown", "exit", "create", "delete", "alloc",
      "free", "enter", "/enter", "leave", "/leave", "update", "/update", "compute", "/compute",
      "launch", "/launch", "upload", "/upload", "download", "/download", "wait", "/wait", "error"};
  const acc_event_t what = info->event_type;
  printf("%s %s in %d, line %d, queue %ld", names[what],
         api->device_type == acc_device_host ? "host" : "device",
         event->other_event.parent_construct, info->line_no, info->async);
  if (what == acc_ev_create || what == acc_ev_enqueue_upload_start || what == acc_ev_enqueue_download_start)
    printf(": %s %zu%s", event->data_event.var_name, event->data_event.bytes, event->data_event.implicit ? " implicit" : "");
  if (what == acc_ev_enqueue_launch_start)
    printf(": %s", event->launch_event.kernel_name);
  if (what == acc_ev_compute_construct_start)
    event->other_event.tool_info = (void *)info->func_name;
  if (what == acc_ev_compute_construct_end)
    printf(": %s", (const char *)event->other_event.tool_info);
  puts("");
}

void acc_register_library(acc_prof_reg reg, acc_prof_reg unreg, acc_prof_lookup_func lookup) {
  if (lookup("acc_prof_unregister") && !lookup("acc_nothing"))
    for (int event = acc_ev_none + 1; event < acc_ev_last; event++)
      reg((acc_event_t)event, show, acc_reg);
  unreg(acc_ev_alloc, show, acc_reg);
  unreg(acc_ev_free, NULL, acc_toggle);
}
