"""Dynamic programming: shortest paths, alignments and intervals."""

from random import Random

from .numbers import Kind, Numbers
from .writer import Loop, Writer

# Minima and maxima are exact in any order.
KINDS = (Kind.WHOLE, Kind.WHOLE, Kind.WHOLE, Kind.WRAPPING, Kind.STRICT)


def improve(w: Writer, target: str, value: str, order: str) -> str:
    return w.rng.choice(
        [
            f"if ({value} {order} {target}) {target} = {value};",
            f"{target} = {value} {order} {target} ? {value} : {target};",
            f"{target} = {target} {order} {value} ? {target} : {value};",
        ]
    )


def shortest_paths(rng: Random) -> Writer:
    w = Writer(rng, Numbers.draw(rng, KINDS), 2)
    w.declare("d", "n", "n")
    i, j, k = (Loop(counter, 0, "n") for counter in "ijk")
    ij, ik, kj = (w.at("d", *pair) for pair in ("ij", "ik", "kj"))
    # With a negative cycle, row k changes in step k. Signed integers would overflow.
    w.may_overlap = w.numbers.is_real or w.numbers.may_grow
    if not (w.may_overlap and w.chance(0.4)):
        w.nest([i, j], f"{ij} = {ij} * {ij} + {w.rng.choice('01')};")
        w.may_overlap = False
    order = w.shuffled(i, j, k) if w.is_near_miss else [k, *w.shuffled(i, j)]
    with w.region():
        if w.numbers.kind is Kind.WRAPPING and w.chance(0.5):
            w.nest(order, f"{ij} {rng.choice(['|=', '^=', '+='])} {ik} & {kj};")
        elif w.chance(0.2):
            w.declare("via", "n", "n")
            with w.loops(*order), w.block(f"if ({ik} + {kj} < {ij})"):
                w.add(f"{ij} = {ik} + {kj};", f"{w.at('via', *'ij')} = k;")
        elif w.chance(0.2):
            with w.loops(k, i):
                w.add(f"$T first = {ik};")
                w.nest([j], improve(w, ij, f"first + {kj}", "<"))
        else:
            w.nest(order, improve(w, ij, f"{ik} + {kj}", "<"))
    return w


def alignment(rng: Random) -> Writer:
    w = Writer(rng, Numbers.draw(rng, KINDS), 2)
    w.declare("h", "n", "m")
    w.declare("p", "n")
    w.declare("q", "m")
    w.declare_result("best")
    w.declare_result("place")
    order, gap = rng.choice([(">", "- 1"), (">", "- 2"), ("<", "+ 1")])
    here, above, left = (
        w.at("h", *"ij"),
        w.at("h", "i - 1", "j"),
        w.at("h", "i", "j - 1"),
    )
    diagonal = w.at("h", "i - 1", "j - 1")
    ways = [f"{above} {gap}", f"{left} {gap}", *(["0"] if w.chance(0.4) else [])]
    if w.is_near_miss:
        strays = [("i - 1", "m - 1 - j"), ("i - 1", "m - 1"), ("i", "j / 2")]
        ways.append(w.at("h", *rng.choice(strays)))
    with w.region():
        if w.chance(0.3):
            w.nest([Loop("j", 0, "m")], f"{w.at('h', '0', 'j')} = j;")
        with w.loops(*w.shuffled(Loop("i", 1, "n"), Loop("j", 1, "m"))):
            test = rng.choice(["==", "<"])
            w.add(f"$T score = {diagonal} + (p[i - 1] {test} q[j - 1] ? 3 : -1);")
            if w.chance(0.25):
                # Gaps that cost less to extend than to open have a table of their own.
                w.declare("e", "n", "m")
                w.add(f"{w.at('e', *'ij')} = {w.at('e', 'i', 'j - 1')} {gap};")
                w.add(improve(w, w.at("e", *"ij"), f"{left} {gap} {gap}", order))
                ways.append(w.at("e", *"ij"))
            w.add(
                *(improve(w, "score", way, order) for way in ways), f"{here} = score;"
            )
            if w.chance(0.2):
                with w.block("if (score > best)"):
                    w.add("best = score;", "place = i * m + j;")
            elif w.chance(0.7):
                w.add(improve(w, "best", rng.choice(["score", here]), ">"))
    return w


def intervals(rng: Random) -> Writer:
    """As in the folding of RNA, or the bracketing of a chain of products."""
    w = Writer(rng, Numbers.draw(rng, KINDS), 2)
    w.may_overlap = w.numbers.may_grow
    w.declare("h", "n", "n")
    w.declare("p", "n")
    here, order = w.at("h", *"ij"), rng.choice("<>")
    second = rng.choice(["k", "i"]) if w.is_near_miss and w.may_overlap else "k + 1"
    parts = f"{w.at('h', *'ik')} + {w.at('h', second, 'j')}"
    by_rows = [Loop("i", 0, "n", is_downward=True), Loop("j", "i + 1", "n")]
    by_columns = [Loop("j", 1, "n"), Loop("i", 0, "j", is_downward=True)]
    by_lengths = [Loop("d", 1, "n"), Loop("i", 0, "n - d")]
    loops = rng.choice([by_rows, by_rows, by_columns, by_lengths])
    with w.region(), w.loops(*loops):
        if loops is by_lengths:
            w.add("int j = i + d;")
        if w.chance(0.6):
            w.add(improve(w, here, w.at("h", "i", "j - 1"), order))
            with w.block("if (i < j - 1)"):
                inside = f"{w.at('h', 'i + 1', 'j - 1')} + (p[i] + p[j] == 3)"
                w.add(improve(w, here, inside, order))
        splits = Loop("k", rng.choice(["i", "i + 1"]), "j")
        w.nest([splits], improve(w, here, parts, order))
    return w
