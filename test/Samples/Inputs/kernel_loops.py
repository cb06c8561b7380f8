"""Checks the loops of fused multiply-adds in the x86 assembly on standard input.

Usage: kernel_loops.py REGISTER COUNT

There must be one. Each must use registers of that kind, such as zmm, hold a
multiple of COUNT such operations, and leave the stack alone.
"""

import re
import sys

register, count = sys.argv[1], int(sys.argv[2])
LOOP = re.compile(
    r"^(\.LBB\w+):((?:(?!^\.LBB).)*?)^\tj\w+\t\1$", re.MULTILINE | re.DOTALL
)
kernels = [body for _, body in LOOP.findall(sys.stdin.read()) if "vfmadd" in body]
if not kernels:
    sys.exit("no loop has a fused multiply-add")
for body in kernels:
    fused = re.findall(r"vfmadd.*", body)
    if len(fused) % count or not all(register in line for line in fused):
        sys.exit(f"expected {count} operations on {register} registers in:{body}")
    if re.search(r"Spill|Reload|\(%rsp", body):
        sys.exit(f"the stack is used in:{body}")
