"""Makes a program from a form, by drawing each of its choices."""

import re
from dataclasses import dataclass
from enum import Enum
from random import Random

from .form import Form
from .loops import loop_directive, loop_header, region_directive
from .program import NEEDED, Program
from .sizes import awkward_size

NEAR_MISS_CHANCE = 0.25
WIDE_TYPES = ("int", "unsigned", "long", "float", "double")
TYPES = {
    "$T": (*WIDE_TYPES, "double", "short", "unsigned char"),
    "$W": WIDE_TYPES,
    "$S": ("int", "long", "float", "double"),
    "$F": ("float", "double"),
    "$I": ("int", "unsigned", "long", "short", "unsigned char"),
}
LARGEST_SIZES = {"length": 300, "wide": 45, "sides": 20, "small": 10}


class Call(Enum):
    """Each program calls its kernel once in each of these ways."""

    ORDINARY = 0
    OVERLAPPING = 1
    TINY = 2


@dataclass(frozen=True)
class Parameter:
    declaration: str
    value: str

    @property
    def name(self) -> str:
        return str(re.findall(r"[A-Za-z_]\w*", self.declaration.split("[")[0])[-1])


def new_array(element: str) -> str:
    least = 0 if element.startswith("unsigned") else -9
    return f"new{element.title().replace(' ', '')}({least}, 9)"


def split_declaration(text: str) -> tuple[str, list[str]]:
    """Splits `unsigned char a, b` into the type and the names."""
    first, *others = text.split(", ")
    element, _, name = first.rpartition(" ")
    return element, [name, *others]


class Instance:
    def __init__(self, form: Form, number: int, rng: Random) -> None:
        self.form = form
        self.number = number
        self.rng = rng
        self.tile = next(map(int, form.all("tile")), None)
        self.is_legacy = rng.random() < 0.5
        self.variables = {name: rng.choice(types) for name, types in TYPES.items()}
        for key, text in form.fields:
            if key.startswith("$"):
                self.variables[key] = self.expand(text)

    def choose(self, match: re.Match[str]) -> str:
        usual, _, near_misses = match[1].partition("!!")
        misses = near_misses and self.rng.random() < NEAR_MISS_CHANCE
        choice = self.rng.choice(
            re.split(r" ~(?: |$)", near_misses if misses else usual)
        )
        return choice.strip()

    def expand(self, text: str) -> str:
        text = re.sub(r"`([^`]*)`", self.choose, text)
        text = re.sub(r"\$[A-Z]+", lambda name: self.variables[name[0]], text)
        text = re.sub(r"NEW\(([a-z ]+)\)", lambda match: new_array(match[1]), text)
        return text.replace("@", str(self.number))

    def spell(self, line: str, following: str) -> str:
        if line == "#region":
            is_on_loop = following.startswith("for ")
            return region_directive(self.rng, self.is_legacy, is_on_loop)
        if line == "#loop":
            return loop_directive(self.rng, self.is_legacy)
        return re.sub(
            r"^for (\w+) in (.+) \.\. (.+?) \{",
            lambda match: loop_header(self.rng, match[1], match[2], match[3]),
            line,
        )

    def lines(self, key: str) -> list[str]:
        text = self.expand("\n".join(self.form.all(key)))
        lines = [line.strip() for line in text.splitlines() if line.strip()]
        return list(map(self.spell, lines, [*lines[1:], ""]))

    def size(self, largest: int, call: Call) -> int:
        if call is Call.TINY:
            return self.rng.choice([0, 0, 1, 1, 2, 5])
        return self.rng.randint(5, self.rng.choice([largest, min(largest, 40)]))

    def awkward(self, pattern: str, call: Call) -> Parameter:
        name, least, largest = pattern.split()
        size = awkward_size(self.rng, int(largest), self.tile or 0)
        if call is Call.TINY and self.rng.random() < 0.7:
            size = self.rng.choice([0, 1, 1, 2, 3, 4])
        return Parameter(f"int {name}", str(max(size, int(least))))

    def parameters(self, call: Call) -> list[Parameter]:
        found = []
        for key, pattern in self.form.fields:
            if key in LARGEST_SIZES:
                for name in pattern.split(", "):
                    size = self.size(LARGEST_SIZES[key], call)
                    found.append(Parameter(f"int {name}", str(size)))
            elif key == "awkward":
                found.append(self.awkward(pattern, call))
            elif key in ("arrays", "apart"):
                element, names = split_declaration(self.expand(pattern))
                value = new_array(element)
                if self.form.all("fractions"):
                    value = f"new{element.title()}Fractions()"
                found += [Parameter(f"{element} *{name}", value) for name in names]
            elif key == "parameter":
                declaration, _, value = self.expand(pattern).partition(" = ")
                found.append(Parameter(declaration, value))
        return found

    def overlaps(self, parameters: list[Parameter]) -> list[str]:
        """Points one array of each group into another, at or near an end."""
        sizes = [int(p.value) for p in parameters if p.value.isdigit()] or [8]
        area = min(sizes[0] * sizes[-1], 900)
        offsets = [0, 1, 1, 2, 3, 8, *sizes, sizes[0] - 1, area, area - 1]
        lines = []
        for group in self.form.all("arrays"):
            moved, base = self.rng.sample(split_declaration(group)[1], 2)
            lines.append(f"{moved} = {base} + {max(0, self.rng.choice(offsets))};")
        return lines

    def call(self, call: Call) -> list[str]:
        parameters = self.parameters(call)
        return [
            "{",
            f"beginCall({self.rng.randrange(10**6)});",
            *(f"Capacity = {n}; {NEEDED}" for n in self.form.all("capacity")),
            *(f"{p.declaration} = {p.value};" for p in parameters),
            *(self.overlaps(parameters) if call is Call.OVERLAPPING else []),
            *self.lines("setup"),
            f"kernel{self.number}({', '.join(p.name for p in parameters)});",
            "endCall();",
            "}",
        ]

    def program(self, is_cxx: bool) -> Program:
        signature = ", ".join(p.declaration for p in self.parameters(Call.ORDINARY))
        kept = [name for names in self.form.all("keep") for name in names.split(", ")]
        lines = [
            *self.lines("helpers"),
            f"__attribute__((noinline)) void kernel{self.number}({signature}) {{",
            *self.lines("body"),
            *(f"keep({self.expand(name)});" for name in kept),
            "}",
            f"static void run{self.number}(void) {{",
            *(line for call in Call for line in self.call(call)),
            "}",
        ]
        is_measured = not any(
            re.match(r"#pragma acc .*\b(seq|host|kernel|vector|worker)\b", line)
            and not re.search(r"\b(gang|parallel)\b", line)
            for line in lines
        )
        return Program(
            self.number,
            self.form.name,
            is_cxx,
            is_measured,
            tuple(lines),
            self.tile,
            is_strict=self.form.all("fractions") == ["strict"],
            is_large=bool(self.form.all("capacity")),
        )
