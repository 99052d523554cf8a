// Finds entities by name, forgiving order and typos, and claims by their words and dates.

const PLAIN_LETTERS = { ß: "ss", ø: "o", ł: "l", đ: "d", æ: "ae", œ: "oe", ı: "i" };
const FIT = { label: 6, alias: 5, reordered: 4, start: 3, inside: 2, typo: 1, none: 0 };
const UNSEARCHED_TYPES = new Set(["DATE", "NUMBER"]);

/** "Eich, Brendan" -> ["eich", "brendan"]; "S.p.A." -> ["spa"]. */
function wordsOf(text) {
  const plain = text.normalize("NFKD").toLowerCase().replace(/\p{M}|\.(?=\p{L}\b)/gu, "").replace(/[ßøłđæœı]/g, (letter) => PLAIN_LETTERS[letter]);
  return plain.match(/[\p{L}\p{N}]+/gu) ?? plain.match(/\S+/g) ?? [];
}

const namesOf = (node) => (node.names ??= [node.label, ...node.aliases].map(wordsOf));

/** Whether at most `edits` insertions, deletions, changes or swaps of letters turn `a` into `b`. */
function within(a, b, edits) {
  if (a === b) return true;
  if (!edits || Math.abs(a.length - b.length) > edits) return false;
  let shared = 0;
  while (a[shared] === b[shared]) shared++;
  const skips = [[1, 0], [0, 1], [1, 1]];
  if (a[shared] === b[shared + 1] && a[shared + 1] === b[shared]) skips.push([2, 2]);
  return skips.some(([m, n]) => within(a.slice(shared + m), b.slice(shared + n), edits - 1));
}

const typosAllowed = (word) => (/\d/.test(word) || word.length < 4 ? 0 : word.length < 8 ? 1 : 2);

function fitOf(wanted, name, isLabel) {
  const each = (matches) => wanted.every((word) => name.some((own) => matches(word, own)));
  const [typed, whole] = [wanted.join(""), name.join("")];
  if (typed === whole) return isLabel ? FIT.label : FIT.alias;
  if (wanted.length === name.length && each((word, own) => word === own)) return FIT.reordered;
  if (each((word, own) => own.startsWith(word))) return FIT.start;
  if (whole.includes(typed)) return FIT.inside;
  return each((word, own) => own.startsWith(word) || within(word, own, typosAllowed(word))) ? FIT.typo : FIT.none;
}

/** The matching nodes, the best first. They are `near` spellings only if nothing else matches. */
function findNodes(query) {
  const wanted = wordsOf(query);
  const found = NODES.filter((node) => wanted.length && !UNSEARCHED_TYPES.has(node.type))
    .map((node) => ({ node, fit: Math.max(...namesOf(node).map((name, place) => fitOf(wanted, name, place === 0))) }))
    .filter(({ fit }) => fit);
  const near = found.every(({ fit }) => fit === FIT.typo);
  const exact = ({ fit }) => (fit >= FIT.reordered ? fit : 0);
  found.sort((a, b) => (
    exact(b) - exact(a) || b.node.named - a.node.named || b.fit - a.fit || b.node.claims.length - a.node.claims.length
  ));
  return { near, nodes: found.filter(({ fit }) => near || fit > FIT.typo).map(({ node }) => node) };
}

const searchable = (texts) => ` ${wordsOf(texts.filter(Boolean).join(" ")).join(" ")} `;

function ownText(claim) {
  const { subject, wording, keys, object, details, context, start, end, date } = claim;
  return claim.ownText ??= searchable([subject.label, wording, ...keys, object?.label, ...details.map(detailText), context, start, end, date]);
}

const quotedText = (claim) => (claim.quotedText ??= searchable(claim.quotations.map((sentence) => sentence.text)));

/** The claims that have every word; failing those, the claims whose sentences do. A number must be whole. */
function findClaims(query) {
  const wanted = wordsOf(query).map((word) => (/^\d+$/.test(word) ? ` ${word} ` : ` ${word}`));
  const matching = (read) => CLAIMS.filter((claim) => wanted.every((word) => read(claim).includes(word)));
  const found = matching(ownText);
  return found.length ? found : matching(quotedText);
}
