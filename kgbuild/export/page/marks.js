// The claims that the reader marks as wrong, as lines of a corrections file (docs/corrections.md).

const MARKS_KEY = `kgbuild marks ${location.pathname}`;

/** Each marked claim's key, with its line. A mark outlives its claim, so a rebuilt page loses none. */
function storedMarks() {
  try {
    return new Map(JSON.parse(localStorage.getItem(MARKS_KEY)));
  } catch {
    return new Map();
  }
}

let marks = storedMarks();

const isMarked = (claim) => marks.has(claim.key);

function setMark(key, line) {
  if (line) marks.set(key, line);
  else marks.delete(key);
  try {
    localStorage.setItem(MARKS_KEY, JSON.stringify([...marks]));
  } catch {
    announce("This browser keeps no marks: save the corrections file before you leave.");
  }
  window.dispatchEvent(new Event("markchange"));
}

// Another tab of this page has changed the marks.
window.addEventListener("storage", () => {
  marks = storedMarks();
  window.dispatchEvent(new Event("markchange"));
});

const fieldOf = (text) => (/[|#"[\p{C}\u2028\u2029]/u.test(text) ? JSON.stringify(text) : text);

/** The other claims that a line with this one's names, stance and qualifiers would also reject. */
function lookalikes(claim) {
  const fits = (node, other) => (node && other ? namesOf(other).some((name) => same(name, namesOf(node)[0])) : node === other);
  return CLAIMS.filter((other) => (
    other !== claim && other.kind === claim.kind && other.keys.includes(claim.standard ?? claim.relation)
    && same(other.hedges, claim.hedges) && fits(claim.subject, other.subject) && fits(claim.object, other.object)
    && claim.details.every((detail) => other.details.map(detailText).includes(detailText(detail)))
  ));
}

/** Names the claim's documents only if that spares a lookalike, so that the line holds for new ones. */
function rejectLine(claim) {
  const fields = [
    ...[claim.subject.label, claim.standard ?? claim.relation, claim.object?.label ?? ""].map(fieldOf),
    `stance: ${claim.hedges.join(" ") || "fact"}`,
    ...claim.details.map((detail) => `with: ${fieldOf(detailText(detail))}`),
    ...(lookalikes(claim).length ? documentsOf(claim) : []).map((doc) => `doc: ${fieldOf(doc)}`),
  ];
  return `reject ${fields.join(" | ")}`;
}

function toggleMark(claim) {
  const docs = documentsOf(claim);
  const others = isMarked(claim) ? [] : lookalikes(claim).filter((other) => documentsOf(other).some((doc) => docs.includes(doc)));
  if (others.length) announce(`This mark also rejects ${counted(others.length, "similar claim")} in the same document.`);
  setMark(claim.key, isMarked(claim) ? null : rejectLine(claim));
}

/** Makes an element show whether its claim is marked, now and after each change. */
function markable(element, claim) {
  element.dataset.claim = claim.key;
  showMark(element);
  return element;
}

function showMark(element) {
  const marked = marks.has(element.dataset.claim);
  element.classList.toggle("wrong", marked);
  if (element.matches("button")) element.textContent = marked ? "Undo the mark" : "Mark as wrong";
}

/** An inferred claim goes with its premises, and an added one with its line, so neither has a button. */
function markButton(claim) {
  return claim.kind !== "inferred" && !claim.added && markable(button("", () => toggleMark(claim), "mark"), claim);
}

/** An existing file is kept as it is, and gains the lines that it lacks. */
function correctionsText(existing = "") {
  const present = new Set(existing.split(/\r?\n/).map((line) => line.trim()));
  const lines = [...new Set(marks.values())].filter((line) => !present.has(line));
  const start = existing || "# Claims marked as wrong in the viewer. Apply them with --corrections.\n";
  return start + (start.endsWith("\n") ? "" : "\n") + lines.map((line) => `${line}\n`).join("");
}
