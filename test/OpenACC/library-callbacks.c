// Registering callbacks: their order, their counts, and the three switches.
// RUN: %acccc -acc=multicore -Werror %s -o %t && %t | FileCheck %s
// RUN: %acccc -acc -ta=sim -Werror %s -o %t && %t | FileCheck %s
// RUN: %bundle -acc %s
// CHECK: done
#include "Inputs/library.h"

#include <acc_callback.h>
#include <string.h>

static char Heard[16];

static void hear(char name) { Heard[strlen(Heard)] = name; }
#define CALLBACK(name)                                                                          \
  static void name(acc_callback_info *info, acc_event_info *event, acc_api_info *api) {         \
    EXPECT(info->event_type == event->event_type && api->device_type == acc_get_device_type()); \
    hear(*#name);                                                                               \
  }
CALLBACK(a)
CALLBACK(b)

static int hears(const char *expected) {
  static int data[N];
  memset(Heard, 0, sizeof Heard);
#pragma acc parallel loop
  for (int i = 0; i < N; i++)
    data[i]++;
  return strcmp(Heard, expected) == 0;
}

int main(void) {
  const acc_event_t start = acc_ev_compute_construct_start, end = acc_ev_compute_construct_end;
  EXPECT(hears(""));
  acc_callback_register(start, a, acc_reg);
  acc_callback_register(start, b, acc_reg);
  acc_prof_register(start, a, acc_reg);
  acc_callback_register(end, a, acc_reg);
  acc_callback_register(end, b, acc_reg);
  EXPECT(hears("abba"));
  acc_prof_unregister(start, a, acc_reg);
  EXPECT(hears("abba"));
  acc_callback_unregister(start, a, acc_reg);
  acc_callback_unregister(end, b, acc_toggle);
  EXPECT(hears("ba"));
  acc_callback_register(end, b, acc_toggle);
  acc_callback_unregister(start, NULL, acc_toggle);
  EXPECT(hears("ba"));
  acc_callback_register(start, NULL, acc_toggle);
  for (acc_register_t how = acc_toggle; how <= acc_toggle_per_thread; how++) {
    acc_callback_unregister(acc_ev_none, NULL, how);
    EXPECT(hears(""));
    acc_callback_register(acc_ev_none, NULL, how);
    EXPECT(hears("bba"));
  }
  puts("done");
}
