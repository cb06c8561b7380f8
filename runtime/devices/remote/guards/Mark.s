# The driver links this before and after the system's libraries, so that their
# variables share no page with the program's. The note says where it went.

.data
.balign 4096
.Ldata:

.bss
.balign 4096
.Lzeros:

.section .note.acccc, "a", @note
.balign 4
  .long 6, 16, 1
  .asciz "acccc"
.balign 4
  .quad .Ldata - .
  .quad .Lzeros - .

# It has no code, so it must not cost the program a protection of its code.
.section .note.GNU-stack, "", @progbits
.section .note.gnu.property, "a", @note
.balign 8
  .long 4, 16, 5
  .asciz "GNU"
  .long 0xc0000002, 4, 3, 0
