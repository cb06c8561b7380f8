"""Makes valid inputs for the fuzzer to start from."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
PROGRAM = ROOT / "test/Report/Inputs/seed.c"


def build(tools: Path, output: Path, *flags: str) -> None:
    command = [
        f"{tools}/acccc",
        "-Minfo=ccff",
        "-ta=sim,multicore",
        *flags,
        str(PROGRAM),
    ]
    subprocess.run([*command, "-o", output], check=True, stderr=subprocess.DEVNULL)


def write_objects(tools: Path, corpus: Path) -> None:
    """An object file, an archive and a program, with little else in them."""
    build(tools, corpus / "object", "-ta=host", "-c")
    subprocess.run(["ar", "rc", corpus / "archive", corpus / "object"], check=True)
    build(tools, corpus / "program", "-ta=host", "-s")


def write_profiles(tools: Path, corpus: Path) -> None:
    """A program's feedback, followed by its profile on each kind of device."""
    program = corpus / "program"
    build(tools, program)
    feedback = subprocess.check_output([tools / "acccc-report", "--json", program])
    for device in ("host", "nvidia"):
        seed = corpus / device
        settings = {"ACCCC_PROFILE": str(seed), "ACC_DEVICE_TYPE": device}
        subprocess.run([program], env=os.environ | settings, check=True)
        seed.write_bytes(feedback + seed.read_bytes())
    program.unlink()
