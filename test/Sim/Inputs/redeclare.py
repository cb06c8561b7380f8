"""Prints C that compiles only if the Toolkit agrees with the simulator's headers."""

import re
import subprocess
import sys

# The simulator has these as CUDA 12 does; CUDA 13 dropped or changed them.
CHANGED = {"cudaThreadSynchronize", "cudaMemPrefetchAsync"}


def main(clang: str, headers: str) -> None:
    print("#include <cublas_v2.h>\n#include <cuda_runtime.h>")
    command = [clang, "-E", "-P", "-x", "c", f"{headers}/cublas_v2.h"]
    text = subprocess.run(command, capture_output=True, check=True, text=True).stdout
    # In C the Toolkit has some types only by their tags.
    for kind, tag in re.findall(r"typedef (enum|struct) (cuda\w+)\s*\{", text):
        print(f"typedef {kind} {tag} {tag};")
    call = r"((?:cudaError_t |cublasStatus_t |const char \*)(cu\w+)\([^;]*?\))\s*__asm"
    for declaration, name in re.findall(call, text):
        if name not in CHANGED and not name.endswith("_v2"):
            print(f'_Static_assert(sizeof &{name}, "");\n{declaration};')
    # The simulator's enumerations come again under other names.
    for members in re.findall(r"enum\s*\w*\s*\{(\s*(?:cuda|CU)[^}]*)\}", text):
        print("enum {", re.sub(r"\b(?=cuda|CU)", "sim_", members), "};")
        for name in re.findall(r"\b(?:cuda|CU)\w+", members):
            print(f'_Static_assert({name} == sim_{name}, "");')


if __name__ == "__main__":
    main(*sys.argv[1:])
