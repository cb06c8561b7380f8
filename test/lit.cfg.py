"""Configures lit. Run the tests as `lit build/test/Driver`, say."""

import os
import subprocess
import sys
from pathlib import Path

import lit.formats

# lit defines these before it runs this file.
suite = globals()["config"]
parameters = globals()["lit_config"].params

source = Path(__file__).resolve().parent
build = Path(suite.build_dir)
llvm = Path(suite.llvm_prefix) / "bin"

suite.name = "acccc"
suite.test_format = lit.formats.ShTest(execute_external=True)
suite.suffixes = [".c", ".cpp", ".cu", ".test"]
suite.excludes = ["Inputs", "Support", "Unit"]
suite.test_source_root = str(source)
suite.test_exec_root = str(build / "test")
suite.environment["PATH"] = os.pathsep.join([str(llvm), os.environ["PATH"]])

for name in ("CUDA_HOME", "CUDA_PATH", "ACCCC_BUNDLE_DIR", "ACCCC_BUNDLE_TARGET"):
    if name in os.environ:
        suite.environment[name] = os.environ[name]

# The driver knows where to look for the CUDA Toolkit.
probe = [str(build / "bin/acccc"), "-cuda", "-V"]
has_cuda = subprocess.run(probe, capture_output=True, check=False).returncode == 0
if has_cuda:
    suite.available_features.add("cuda")
targets = parameters.get("targets", "multicore,sim" + (",nvidia" if has_cuda else ""))

if (build / "lib/libacccc-remote.so").exists():
    suite.available_features.add("mpi")


def mpirun(transport: str) -> str:
    """Keeps to this machine, and kills the ranks of a failed job at once."""
    settings = {
        "pml": "ob1",
        "btl": f"self,{transport}",
        "btl_tcp_if_include": "lo",
        "oob_tcp_if_include": "lo",
        "odls_base_sigkill_timeout": "0",
    }
    flags = " ".join(f"--mca {name} {value}" for name, value in settings.items())
    return f"timeout 300 mpirun --allow-run-as-root --oversubscribe {flags}"


compare = f"{sys.executable} {source}/Support/compare.py {build}/bin {llvm}"
compare += f" {targets} %s"
# Builds what --emit wrote, with nothing of acccc's but its runtime.
emitted = f"-w -O1 -fopenmp -I{build}/include -L{build}/lib -lacccc -lm"
emitted += f" -Wl,-rpath,{build}/lib"
# A name comes before any other that it starts with.
suite.substitutions += [
    ("%accccxx", str(build / "bin/acccc++")),
    ("%acccc", str(build / "bin/acccc")),
    ("%clangxx", str(llvm / "clang++")),
    ("%clang", str(llvm / "clang")),
    ("%emitted-flags", emitted),
    ("%compare", compare),
    ("%bundle", f"{sys.executable} {source}/Support/export.py {build}/bin %s"),
    ("%expect", f"{sys.executable} {source}/Support/expect.py {build}/bin"),
    ("%fixes", f"{sys.executable} {source}/Support/fixes.py {build}/bin {llvm}"),
    ("%mpirun-shm", mpirun("vader")),
    ("%mpirun-tcp", mpirun("tcp")),
    ("%mpi-flags", "$(mpicc --showme:compile) $(mpicc --showme:link)"),
    ("%build", str(build)),
    ("%root", str(source.parent)),
    ("%python", sys.executable),
]
