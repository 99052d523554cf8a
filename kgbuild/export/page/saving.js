// Saves what is shown: the claims, the picture, the corrections, or the page itself.

// Taken before anything is drawn.
const BLANK_PAGE = document.documentElement.cloneNode(true);
const SVG_STYLES = [
  "fill", "stroke", "stroke-width", "stroke-dasharray", "stroke-linecap", "stroke-linejoin", "opacity",
  "paint-order", "font-family", "font-size", "font-style", "font-weight", "text-anchor", "text-decoration-line",
];
const LINE_NAMES = { fact: "fact", hedged: "hedged or denied", inferred: "inferred", conflict: "conflict" };

function download(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(el("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const fileName = (view, ending) => `${wordsOf(view.title).join("-").slice(0, 60)}.${ending}`;
const printable = (text) => text.replace(/[^\P{Cc}\t\n\r]|[\ufffe\uffff\p{Cs}]/gu, "\ufffd");

/** An apostrophe keeps a spreadsheet from running a cell as a formula. */
function csvCell(value) {
  const text = printable(String(value ?? ""));
  const formula = /^(\s*[=+\-@＝＋－＠]|[\t\r])/.test(text) && !/^[+-]?\d+(\.\d+)?$/.test(text);
  return `"${formula ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

const CSV_COLUMNS = {
  subject: (claim) => claim.subject.label,
  relation: (claim) => claim.standard ?? claim.relation,
  object: (claim) => claim.object?.label,
  stance: (claim) => claim.hedges.join(" ") || claim.kind,
  context: (claim) => claim.context,
  qualifiers: detailsOf,
  date: (claim) => claim.date,
  start_date: (claim) => claim.start,
  end_date: (claim) => claim.end,
  ended: (claim) => Boolean(claim.ended),
  conflict: (claim) => claim.conflicts.length > 0,
  marked_wrong: isMarked,
  confidence: (claim) => claim.confidence,
  doc: (_, sentence) => sentence?.doc,
  page: (_, sentence) => sentence?.page,
  start: (_, sentence) => sentence?.start,
  end: (_, sentence) => sentence?.end,
  sentence: (_, sentence) => sentence?.text,
  proposition: (_, sentence) => sentence?.proposition,
  claim_id: (claim) => claim.key,
};

/** One row for each sentence of each claim. Without the byte order mark, Excel misreads accents. */
function saveClaims(view) {
  const rows = listedClaims(view).flatMap((claim) => {
    const sentences = sentencesOf(claim);
    return (sentences.length ? sentences : [null]).map((sentence) => Object.values(CSV_COLUMNS).map((cell) => cell(claim, sentence)));
  });
  const lines = [Object.keys(CSV_COLUMNS), ...rows].map((row) => `${row.map(csvCell).join(",")}\r\n`);
  download(fileName(view, "csv"), `\ufeff${lines.join("")}`, "text/csv");
}

/** Writes the legend under the picture, in rows. Returns the new height. */
function addLegend(svg, entries, [width, height]) {
  let [x, y] = [12, height + 14];
  for (const { name, colour, line } of entries) {
    const length = 42 + 6.6 * name.length;
    if (x > 12 && x + length > width) [x, y] = [12, y + 18];
    const entry = svg.append("g").attr("transform", `translate(${x}, ${y})`);
    if (line) entry.append("path").attr({ d: "M0,0H20", style: line.getAttribute("style") });
    else entry.append("circle").attr({ cx: 14, r: 5, fill: colour });
    entry.append("text").attr({ x: 25, y: 4, "font-size": 12, "font-family": "sans-serif" }).text(name);
    x += length;
  }
  return y + 16;
}

/** The picture as it stands, with its styles written in, so that it needs nothing from this page. */
function standalonePicture(drawing, legend) {
  const canvas = drawing.svg.node(), copy = canvas.cloneNode(true);
  const originals = canvas.querySelectorAll("*");
  copy.querySelectorAll("*").forEach((element, place) => {
    const style = getComputedStyle(originals[place]);
    for (const name of SVG_STYLES) element.style.setProperty(name, style.getPropertyValue(name));
  });
  const svg = d3.select(copy), [width] = drawing.box;
  svg.selectAll(".crowded, .reach").remove();
  const lines = Object.entries(LINE_NAMES).map(([kind, name]) => ({ name, line: copy.querySelector(`.edge.${kind}${kind === "conflict" ? "" : ":not(.conflict)"} .line`) }));
  svg.append("rect").attr({ y: drawing.box[1], width, height: "100%", fill: "#fff" });
  const height = addLegend(svg, [...legend, ...lines.filter(({ line }) => line)], drawing.box);
  svg.attr({ width, height, viewBox: `0 0 ${width} ${height}` });
  svg.insert("rect", ":first-child").attr({ width, height, fill: getComputedStyle(canvas.parentNode).backgroundColor });
  return printable(new XMLSerializer().serializeToString(copy));
}

async function savePng(name, svg) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = Object.assign(el("canvas"), { width: 2 * image.width, height: 2 * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((blob) => download(name, blob, "image/png"));
}

/** A copy of this page, with the whole graph, that opens on the present view. */
function savePage(view) {
  BLANK_PAGE.dataset.opening = addressOf(state);
  download(fileName(view, "html"), `<!DOCTYPE html>\n${BLANK_PAGE.outerHTML}`, "text/html");
}

function saveCorrections(name = "corrections.txt", existing = "") {
  download(name, correctionsText(existing), "text/plain");
}

function copyAddress() {
  const byHand = () => announce("Copy the address from the browser's address bar: it holds this view.");
  if (navigator.clipboard) navigator.clipboard.writeText(location.href).then(() => announce("The link to this view is copied."), byHand);
  else byHand();
}

/** Decodes a corrections file as kgbuild does: UTF-16 by its byte order mark, else UTF-8, else Windows-1252. */
async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
