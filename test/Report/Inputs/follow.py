"""Runs each command of a tutorial, and checks the output that it shows."""

import re
import subprocess
import sys
from pathlib import Path

COMMAND = re.compile(
    r"^\$ (.*<<EOF\n(?:.*\n)*?EOF|.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE
)
# Times and last digits depend on the machine.
MEASURED = re.compile(
    r" *[\d.]+(%| ([num]?s|[kMGT]?(FLOP|B)/s|threads?)\b)|(?<=\.\d{8})\d+"
)


def pattern_of(shown: str) -> str:
    lines = MEASURED.sub("#", shown).splitlines()
    return "".join(
        r"(?:.*\n)*?" if line == "..." else re.escape(line) + "\n" for line in lines
    )


text = Path(sys.argv[1]).read_text()
(program,) = re.findall(r"```c\n(.*?)```", text, re.DOTALL)
Path(re.findall(r"Save this as `(.*?)`", text)[0]).write_text(program)
steps = COMMAND.findall("".join(re.findall(r"```console\n(.*?)```", text, re.DOTALL)))
for command, shown in steps:
    printed = subprocess.check_output(
        ["bash", "-c", command], stderr=subprocess.STDOUT, text=True
    )
    if not re.fullmatch(pattern_of(shown), MEASURED.sub("#", printed)):
        sys.exit(f"$ {command}\n{printed}\nbut the tutorial shows:\n{shown}")
print(len(steps), "of", text.count("\n$ "), "commands")
