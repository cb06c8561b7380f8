"""Puts a program that %compare cannot take into the GPU bundle.

Usage: export.py ACCCC_BIN TEST [flags] sources... [-- arguments]

It does nothing unless ACCCC_BUNDLE_DIR is set. The program must succeed, and
print what it does on the simulated device, which the test must check itself.
"""

import os
import sys
import tempfile
from pathlib import Path

from compare import (
    PORTABLE_PROCESSOR,
    Comparison,
    folder_name,
    for_device,
    run,
    split_arguments,
)


def main() -> None:
    """Runs the program on the simulated device, and builds it for the bundle."""
    bundle = os.environ.get("ACCCC_BUNDLE_DIR")
    if not bundle:
        return
    acccc_bin, test, *rest = sys.argv[1:]
    flags, arguments = split_arguments(rest)
    flags.append(PORTABLE_PROCESSOR)
    suffix = "" if any(flag.endswith(".c") for flag in flags) else "++"
    with tempfile.TemporaryDirectory() as directory:
        program = str(Path(directory) / "program")
        subject = Comparison(f"{acccc_bin}/acccc{suffix}", program, arguments, "")
        subject.build(for_device("sim", flags))
        as_in_bundle = {"ACCCC_VERSIONS": "device"}
        subject.expected = run([program, *arguments], as_in_bundle).stdout
    subject.export(Path(bundle) / folder_name(Path(test), rest), flags)


if __name__ == "__main__":
    main()
