# What a module of the simulated device needs besides its kernels. The hooks
# jump to the runtime, which so sees the address of the access that called them.

.pushsection .text

.macro acccc_hook name, target, bytes=0, alignment=1
__tsan_\name:
.if \bytes
  movl $\bytes, %esi
  movl $\alignment, %edx
.endif
  jmp *acccc_sim_\target@GOTPCREL(%rip)
.endm

.macro acccc_hooks bytes, alignment
  acccc_hook read\bytes, read, \bytes, \alignment
  acccc_hook write\bytes, write, \bytes, \alignment
  acccc_hook volatile_read\bytes, poll, \bytes, \alignment
  acccc_hook volatile_write\bytes, write, \bytes, \alignment
  acccc_hook unaligned_read\bytes, read, \bytes
  acccc_hook unaligned_write\bytes, write, \bytes
  acccc_hook unaligned_volatile_read\bytes, poll, \bytes
  acccc_hook unaligned_volatile_write\bytes, write, \bytes
.endm

acccc_hooks 1, 1
acccc_hooks 2, 2
acccc_hooks 4, 4
acccc_hooks 8, 8
# The pass calls sixteen bytes aligned if they start at a multiple of eight.
acccc_hooks 16, 8
acccc_hook vptr_read, read, 8, 8
acccc_hook vptr_update, write, 8, 8
acccc_hook memcpy, move
acccc_hook memmove, move
acccc_hook memset, fill

__tsan_init:
  ret

.popsection

# The built-in variables. The runtime writes them between threads; to each thread
# they are constants. The pass leaves a constant alone only if it has its own name.
.pushsection .bss
.balign 16
.globl acccc_sim_place
acccc_sim_place:
.irp variable, threadIdx, blockIdx, blockDim, gridDim
.irp axis, x, y, z
acccc_sim_\variable\()_\axis:
  .zero 4
.endr
.endr
.popsection
