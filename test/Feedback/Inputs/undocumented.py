"""Lists the remarks, directives and clauses that the manual leaves out."""

import re
import sys
from pathlib import Path

root = Path(sys.argv[1])
remarks = (root / "lib/Feedback/Remarks.def").read_text()
grammar = (root / "lib/Directive/Grammar.cpp").read_text()
manual = (root / "docs/remarks.md").read_text()
directives = "".join(
    (root / "docs" / page).read_text() for page in ("directives.md", "openacc.md")
)

rows = re.findall(r'^REMARK\(\S+ "(.+?)", \w+, "(.*)"\)$', remarks, re.MULTILINE)
names = [name for name, _ in rows]
# A name has a row of its own, with an example of its wording.
missing = [
    name
    for name, text in rows
    if names.count(name) > 1
    or not re.search(
        f"^\\| [^|]*`{name}`.*" + ".*".join(map(re.escape, re.split(r"%\d", text))),
        manual,
        re.MULTILINE,
    )
]
missing += [
    name
    for name in re.findall(r'\{"([a-z_ ]+)",', grammar)
    if not re.search(f"`{name}[`(]", directives)
]
print(len(missing), "missing", missing)
