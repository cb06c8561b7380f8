"""How acccc's build is run, for each kind of target."""

import re
from enum import Enum, auto


class Target(Enum):
    # Each run has a number: of threads, or the seed of the simulator's order.
    CORES = auto()
    SIMULATED = auto()
    # A GPU is seldom at hand, so this one is only built.
    GPU = auto()

    @classmethod
    def of(cls, value: str) -> "Target":
        """The first of a list in -ta is the one that runs."""
        first = re.split("[,:]", value)[0]
        devices = {"sim": cls.SIMULATED, "nvidia": cls.GPU, "tesla": cls.GPU}
        return devices.get(first, cls.CORES)

    def environment(self, run: int) -> dict[str, str]:
        name = "ACCCC_SIM_SEED" if self is Target.SIMULATED else "ACC_NUM_CORES"
        # Threads that spin would starve the others when there are few cores.
        return {name: str(run), "ACC_NOTIFY": "1", "OMP_WAIT_POLICY": "passive"}

    def describe(self, run: int) -> str:
        return f"ACCCC_SIM_SEED={run}" if self is Target.SIMULATED else f"{run} threads"
