// Colours a line of C, C++ or CUDA.

const KEYWORDS = new Set(
  `_Bool _Complex __device__ __global__ __restrict __restrict__ __shared__ alignas auto bool break
  case catch char class const constexpr continue default delete do double else enum extern false
  float for goto if inline int long namespace new nullptr operator private protected public register
  restrict return short signed sizeof static struct switch template this throw true try typedef
  typename union unsigned using virtual void volatile while`.split(/\s+/),
);
const TOKEN = /\/\/.*|\/\*.*?(?:\*\/|$)|"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|\.?\d(?:[eEpP][-+]|[\w.'])*|\w+/gs;
/** Characters that would be invisible, or would reorder their neighbours. */
const CONTROL = /([\0-\x08\x0b-\x1f\x7f-\x9f\u200b-\u200f\u2028-\u202e\u2066-\u2069\ufeff])/;
/** The rest of a longer line is shown on request. */
const LONGEST_LINE = 1000;

function classOfToken(token) {
  if (token[0] === "/") return "comment";
  if (token[0] === '"' || token[0] === "'") return "string";
  if (/^[.\d]/.test(token)) return "literal";
  return KEYWORDS.has(token) ? "keyword" : "";
}

/** Cuts a line into [text, class] pairs. */
function tokensOf(line, startsInComment) {
  const tokens = [];
  let done = 0;
  if (startsInComment) {
    const end = line.indexOf("*/");
    done = end < 0 ? line.length : end + 2;
    tokens.push([line.slice(0, done), "comment"]);
  }
  const directive = startsInComment ? null : /^\s*#\s*(pragma)?/.exec(line);
  const plain = !directive ? "" : directive[1] ? "pragma" : "directive";
  TOKEN.lastIndex = done;
  for (let match; (match = TOKEN.exec(line)); ) {
    const kind = classOfToken(match[0]);
    if (!kind || (directive && kind !== "comment")) continue;
    tokens.push([line.slice(done, match.index), plain], [match[0], kind]);
    done = TOKEN.lastIndex;
  }
  tokens.push([line.slice(done), plain]);
  return tokens.filter(([text]) => text);
}

/** For each line, whether it starts inside a comment. */
function commentStates(lines) {
  const states = new Uint8Array(lines.length + 1);
  lines.forEach((line, i) => {
    states[i + 1] = states[i];
    if (!line.includes(states[i] ? "*/" : "/*")) return;
    const tokens = tokensOf(line.slice(0, 100 * LONGEST_LINE), states[i]);
    const [last, kind] = tokens.at(-1);
    const isOpen = last.startsWith("/*") && (last.length < 4 || !last.endsWith("*/"));
    states[i + 1] = kind === "comment" && isOpen;
  });
  return states;
}

/** The text, with its control characters made visible and the matches of `sought` marked. */
function shown(text, sought) {
  const labelled = (part) =>
    part.split(CONTROL).map((piece, i) => {
      if (i % 2 === 0) return piece;
      const code = piece.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0");
      return make("span.control", { "data-code": code }, piece);
    });
  if (!sought) return labelled(text);
  return text.split(sought).map((part, i) => (i % 2 ? make("mark", {}, labelled(part)) : labelled(part)));
}

function colouredLine(line, startsInComment, sought) {
  const head = line.slice(0, LONGEST_LINE);
  // A match may span tokens, so its line goes without colours.
  const tokens = sought?.test(head) ? [[head, ""]] : tokensOf(head, startsInComment);
  const parts = tokens.map(([text, kind]) =>
    kind ? make(`span.${kind}`, {}, shown(text)) : shown(text, sought),
  );
  const code = make("code", {}, parts);
  // A line that wraps goes on a little to the right of its start.
  if (head[0] !== "\t") code.style.setProperty("--hang", Math.min(head.search(/\S|$/), 10) + 2);
  if (line.length > LONGEST_LINE) {
    const rest = make("button", {}, `Show ${formatCount(line.length - LONGEST_LINE)} more characters`);
    rest.addEventListener("click", () => {
      code.closest("[tabindex]").focus({ preventScroll: true });
      rest.replaceWith(line.slice(LONGEST_LINE));
      code.normalize();
    });
    code.append(rest);
  }
  return code;
}
