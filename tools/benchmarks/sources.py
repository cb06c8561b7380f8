"""Source files that put a load on the compiler."""

DIRECTIVE = "#pragma acc kernels"
ARRAYS = ("a", "b", "c", "d", "e")
PARAMETERS = "int n, int m, " + ", ".join(f"double *{name}" for name in ARRAYS)
ROWS = "for (int i = 1; i < n - 1; i++)"
COLUMNS = "for (int j = 1; j < m - 1; j++)"


def nest(number: int) -> str:
    """A stencil, an update, a sum or a recurrence. No two nests are the same."""
    to, one, other = (ARRAYS[(number + shift) % len(ARRAYS)] for shift in (0, 1, 3))
    here, scale = "i * m + j", number + 2
    bodies = (
        f"{to}[{here}] = {scale} * ({one}[{here} - m] + {one}[{here} + 1]);",
        f"{to}[{here}] += {scale} * {one}[i] * {other}[j];",
        f"total += {scale} * {one}[{here}] * {other}[{here}];",
        f"{to}[{here}] = {to}[{here} - 1] / {scale} + {one}[{here}];",
    )
    return f"{ROWS}\n{COLUMNS}\n{bodies[number % len(bodies)]}\n"


def function(name: str, region: str) -> str:
    body = f"double total = 0;\n{DIRECTIVE}\n{{\n{region}}}\nreturn total;\n"
    return f"double {name}({PARAMETERS}) {{\n{body}}}\n"


def long_region(nests: int) -> str:
    return function("nests", "".join(map(nest, range(nests))))


def many_regions(count: int) -> str:
    return "".join(function(f"region{number}", nest(number)) for number in range(count))


def deep_nest(depth: int) -> str:
    loops = "".join(f"for (int i{d} = 0; i{d} < n; i{d}++)\n" for d in range(depth))
    subscript = "i0"
    for d in range(1, depth):
        subscript = f"({subscript}) * n + i{d}"
    return function("deep", f"{loops}a[{subscript}] += b[{subscript}] * c[i0 + i1];\n")


def library_user(directive: str) -> str:
    """C++ in which most of the time goes to the standard headers."""
    return f"""\
#include <algorithm>
#include <iostream>
#include <vector>
void printMedianSquare(std::vector<double> &values) {{
{directive}
  for (std::size_t i = 0; i < values.size(); i++)
    values[i] *= values[i];
  std::sort(values.begin(), values.end());
  std::cout << values[values.size() / 2] << '\\n';
}}
"""


def large_program(lines: int, regions: int, tasks: int) -> str:
    """Has regions evenly spread among plain lines, and runs one and the tasks."""
    main = f"""\
static double rows[5][64 * 64];
static long counts[64];
int main(void) {{
  region0(64, 64, rows[0], rows[1], rows[2], rows[3], rows[4]);
  for (int i = 0; i < {tasks}; i++) {{
#pragma oss task inout(counts[i % 64]) label("count")
    counts[i % 64]++;
  }}
#pragma oss taskwait
  return counts[0] == 0;
}}
""".splitlines()
    text: list[str] = []
    for number in range(regions):
        text += function(f"region{number}", nest(number)).splitlines()
        end = (lines - len(main)) * (number + 1) // regions
        text += [
            f"static const double limit{line} = {line} * 0.5; /* line {line} */"
            for line in range(len(text) + 1, end + 1)
        ]
    return "\n".join([*text, *main, ""])
