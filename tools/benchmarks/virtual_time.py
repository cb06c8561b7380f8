"""The published problems and machine, run on virtual time."""

from dataclasses import dataclass, replace
from pathlib import Path

from .device_samples import ON_DEVICES, build
from .measure import Bench, Command

GFLOPS = 781
PARTICLES, STEPS = 57_600, 10
ORDER = 45_056


@dataclass(frozen=True)
class Simulation:
    program: Path
    # The option that sets the block comes last.
    options: tuple[str, ...]
    block: int
    flops: float
    devices: int = 1
    link: str = "3.2G"
    latency: str = "5us"
    placement: str = "affinity"

    def on(self, devices: int) -> "Simulation":
        return replace(self, devices=devices)

    @property
    def kernel_seconds(self) -> float:
        """What each device takes if it is never idle."""
        return self.flops / (GFLOPS * 1e9) / self.devices

    @property
    def command(self) -> Command:
        timing = f"gflops={GFLOPS},link={self.link},latency={self.latency},dry"
        return [
            *ON_DEVICES,
            f"ACCCC_SIM_TIME={timing}",
            f"ACCCC_SIM_DEVICES={self.devices}",
            f"ACCCC_PLACEMENT={self.placement}",
            self.program,
            *("--dry", *self.options, str(self.block)),
        ]


def published_nbody(bench: Bench) -> Simulation:
    options = ("--size", str(PARTICLES), "--rounds", str(STEPS), "--block")
    return Simulation(build(bench, "nbody"), options, 900, 20 * PARTICLES**2 * STEPS)


def published_cholesky(bench: Bench) -> Simulation:
    program = build(bench, "cholesky", "-DSINGLE")
    return Simulation(program, ("--size", str(ORDER), "--tile"), 2048, ORDER**3 / 3)
