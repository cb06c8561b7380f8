"""Forms: patterns of programs. docs/testing.md describes their notation."""

import re
from dataclasses import dataclass
from pathlib import Path

FORMS = Path(__file__).parent / "forms"


@dataclass(frozen=True)
class Form:
    name: str
    # Keys and their text, in order. A key may repeat.
    fields: tuple[tuple[str, str], ...]

    def all(self, key: str) -> list[str]:
        return [text for name, text in self.fields if name == key]

    def allows(self, is_cxx: bool) -> bool:
        return self.all("language") in ([], ["c++" if is_cxx else "c"])


def parse_forms(text: str) -> list[Form]:
    forms = []
    for block in re.split(r"^form: ", text, flags=re.MULTILINE)[1:]:
        name, _, rest = block.partition("\n")
        fields = re.findall(r"^([$\w]+):(.*(?:\n .*)*)", rest, flags=re.MULTILINE)
        forms.append(Form(name, tuple((key, value.strip()) for key, value in fields)))
    return forms


def load_forms() -> list[Form]:
    paths = sorted(FORMS.glob("*.txt"))
    return [form for path in paths for form in parse_forms(path.read_text())]
