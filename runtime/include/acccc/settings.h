/* What the directives init, shutdown and set become. Like <acccc/generated.h>,
   it includes no system header. */
#ifndef ACCCC_SETTINGS_H
#define ACCCC_SETTINGS_H

#ifdef __cplusplus
extern "C" {
#endif

enum { acccc_init_action, acccc_shutdown_action, acccc_set_action };

/* The numbers of acc_device_t. */
enum {
  acccc_default_type = 1,
  acccc_host_type = 2,
  acccc_nvidia_type = 4,
  acccc_foreign_type = 5,
  acccc_current_type = 10
};

void acccc_act_on_device(int action, int type, int has_number, long number,
                         const char *file, int line);
void acccc_set_default_queue(long queue, const char *file, int line);

#ifdef __cplusplus
}
#endif

#endif
