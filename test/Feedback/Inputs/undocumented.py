"""Lists the remarks, directives and clauses that the manual leaves out."""

import re
import sys
from pathlib import Path

root = Path(sys.argv[1])
remarks = (root / "lib/Feedback/Remarks.def").read_text()
grammar = (root / "lib/Directive/Grammar.cpp").read_text()
feedback = (root / "docs/feedback.md").read_text()
directives = "".join(
    (root / "docs" / page).read_text() for page in ("directives.md", "openacc.md")
)

missing = [
    text
    for text in re.findall(r'^REMARK\(\S+ \S+ \w+, "(.*)"\)$', remarks, re.MULTILINE)
    if not re.search(".+".join(map(re.escape, re.split(r"%\d", text))), feedback)
]
missing += [
    name
    for name in re.findall(r'\{"([a-z_ ]+)",', grammar)
    if not re.search(f"`{name}[`(]", directives)
]
print(len(missing), "missing", missing)
