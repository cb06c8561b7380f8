/* What data directives become. Like <acccc/generated.h>, it includes no system
   header. On the host device, all of it does nothing. */
#ifndef ACCCC_DIRECTIVES_H
#define ACCCC_DIRECTIVES_H

#include <acccc/offload.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
  /* The directive has no async clause, or one with no argument. */
  acccc_sync = -2,
  acccc_default_queue = -1
};

enum {
  acccc_copy,
  acccc_copyin,
  acccc_copyout,
  acccc_create,
  acccc_present,
  acccc_no_create,
  acccc_delete,
  acccc_update_device,
  acccc_update_host,
  /* The section is made of pointers. Where an attachment ends, so does this. */
  acccc_attach,
  acccc_detach,
  /* These are added to the above. */
  acccc_finalize = 16,
  acccc_if_present = 32,
  /* The section is whatever held memory base leads to; the sizes mean nothing.
   */
  acccc_as_held = 64,
  acccc_zero = 128,
  /* The data moves even if it is held already, or stays held. */
  acccc_always_in = 256,
  acccc_always_out = 512,
  acccc_action_mask = 15
};

enum {
  /* Its clauses hold until it closes. */
  acccc_data_construct,
  /* Likewise, and regions that open meanwhile on this thread use its queue. */
  acccc_compute_construct,
  /* `enter data`, `exit data` and `update`. Closing undoes nothing. */
  acccc_enter_directive,
  acccc_exit_directive,
  acccc_update_directive,
  /* Its clauses hold for good, and on each device that the program uses. */
  acccc_declare_directive,
  acccc_host_data_construct
};

void *acccc_directive_open(const struct acccc_module *module, int kind,
                           long queue, const char *function, const char *file,
                           int line);
/* Takes the address of the pointer, as a cleanup function does. The pointer may
   be null. */
void acccc_directive_close(void *directive);

/* A section of the array that base points at. It starts offset bytes in, and
   has planes of rows of row_bytes each. A data clause keeps all from its first
   byte to its last on the device, but moves only the section. Sections are
   collected, so that those which overlap share one copy. */
void acccc_clause(void *directive, int action, const void *base, long offset,
                  long row_bytes, long rows, long row_stride, long planes,
                  long plane_stride, const char *name);
/* The last so many bytes of the clause just given may lie beyond the array.
   They are left out if they cannot be read or belong to another section, and
   only those that the device changes are written back. */
void acccc_doubt_tail(void *directive, long bytes);
/* The size of the elements in the clause just given, for messages. */
void acccc_note_elements(void *directive, long bytes);
/* Carries out the clauses. */
void acccc_directive_start(void *directive);

enum {
  /* The construct passes the address to nothing that runs on a device. */
  acccc_used_on_host = 1,
  acccc_constant = 2
};

/* What base stands for inside a host_data construct. It points at so many
   bytes, if that is known, or else 0. Flags may also have acccc_if_present. */
void *acccc_use_device(void *directive, const void *base, long bytes, int flags,
                       const char *name);

/* Makes one queue, or with acccc_sync the host, wait for another. With
   acccc_sync for the other, it waits for all. */
void acccc_wait(long waiting, long awaited, const char *file, int line);
/* The same for a queue of the device with that number. */
void acccc_wait_on(long device, long waiting, long awaited, const char *file,
                   int line);

/* Stops the program if code that has to run on the host would use held memory
   by way of base. */
void acccc_require_on_host(const void *base, const char *name, const char *file,
                           int line);

#ifdef __cplusplus
}
#endif

#endif
