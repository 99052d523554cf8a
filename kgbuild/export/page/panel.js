// The side panel. Text from documents only ever becomes text nodes, never markup.

const PAGE = 40;

function el(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.flat().filter(Boolean));
  return element;
}

/** Makes an element answer a click or the Enter key. */
function pressable(element, action) {
  element.tabIndex = 0;
  element.addEventListener("click", action);
  element.addEventListener("keydown", (event) => event.key === "Enter" && action());
  return element;
}

const counted = (number, one, many = `${one}s`) => `${number.toLocaleString("en")} ${number === 1 ? one : many}`;

function dot(type) {
  const element = el("span", "dot");
  element.style.background = typeColour(type);
  return element;
}

/** Where the arguments stand in a sentence: whole words if possible, and never overlapping. */
function spans(text, parts) {
  const found = [];
  parts.forEach((part, place) => {
    if (!part?.trim()) return;
    const pattern = part.normalize().trim().replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replace(/\s+/g, "\\s+");
    const free = (match) => found.every(({ start, end }) => match.index >= end || match.index + match[0].length <= start);
    const match = [[`(?<![\\p{L}\\d])${pattern}(?![\\p{L}\\d])`, "gu"], [pattern, "giu"]]
      .flatMap(([source, flags]) => [...text.matchAll(new RegExp(source, flags))])
      .find(free);
    if (match) found.push({ start: match.index, end: match.index + match[0].length, role: ["subject", "object"][place] });
  });
  return found.sort((a, b) => a.start - b.start);
}

function quotation({ doc, page, text, before, parts }) {
  const sentence = text.normalize();
  const block = el("blockquote", "", before && el("span", "faint", `${before} … `));
  let done = 0;
  for (const { start, end, role } of spans(sentence, parts)) {
    block.append(sentence.slice(done, start), el("mark", role, sentence.slice(start, end)));
    done = end;
  }
  block.append(sentence.slice(done));
  return [block, el("cite", "", page === null ? doc : `${doc}, page ${page}`)];
}

/** The first items, and a button for more. */
function paged(items, render, size = PAGE) {
  const rest = items.slice(size);
  const more = rest.length && el("button", "", `Show more (${rest.length.toLocaleString("en")})`);
  if (more) more.addEventListener("click", () => more.replaceWith(...paged(rest, render)));
  return [...items.slice(0, size).flatMap(render), more].filter(Boolean);
}

class Panel {
  /** `open(node)` shows a node's surroundings. */
  constructor(element, open) {
    this.element = element;
    this.open = open;
  }

  fill(...children) {
    this.element.replaceChildren(...children.flat().filter(Boolean));
    this.element.scrollTop = 0;
  }

  choice(node) {
    const row = el("li", "choice", dot(node.type), node.label, el("span", "faint", counted(node.claims.length, "claim")));
    return pressable(row, () => this.open(node));
  }

  showStart(nodes) {
    const hint = "Click a line to read its sentence. Click a node for its facts; double-click for its neighbours.";
    const entities = nodes.filter((node) => node.named).slice(0, 15);
    this.fill(el("h1", "", "Main entities"), el("p", "faint", hint), el("ul", "", entities.map((node) => this.choice(node))));
  }

  showLink(link) {
    this.fill(el("h1", "", `${link.source.label} → ${link.target.label}`), paged(link.claims, (claim) => this.claim(claim)));
  }

  showNode(node, claims, focused) {
    const also = node.aliases.length ? ` · also ${node.aliases.join(", ")}` : "";
    const names = (claim) => [claim.object, ...claim.details.map((d) => d.node)].filter((n) => n?.named).length;
    claims.sort((a, b) => (a.kind !== "fact") - (b.kind !== "fact") || names(b) - names(a) || b.confidence - a.confidence);
    const button = !focused && el("button", "", "Show its neighbours");
    if (button) button.addEventListener("click", () => this.open(node));
    this.fill(
      el("h1", "", node.label),
      el("p", "faint", `${node.type} · ${counted(node.mentions, "mention")}${also}`),
      button,
      el("h2", "", counted(claims.length, "claim")),
      paged(claims, (claim) => this.claim(claim)),
    );
  }

  claim(claim, nested = false) {
    const name = (node) => (node.named || node.type === "CONCEPT" ? pressable(el("a", "", node.label), () => this.open(node)) : node.label);
    const words = [name(claim.subject), claim.wording, claim.object && name(claim.object)];
    for (const { role, node, label } of claim.details) words.push(role, node ? name(node) : label);
    const badges = claim.hedges.map((hedge) => el("span", "badge hedged", hedge));
    if (claim.kind === "inferred") badges.push(el("span", "badge inferred", "inferred"));
    if (claim.conflicts.length) badges.push(el("span", "badge conflict", "conflict"));
    const scores = ["confidence", "entailment"].filter((key) => key in claim).map((key) => `${key} ${claim[key].toFixed(2)}`);
    const under = (title, claims) => (claims.length ? [el("h2", "", title), ...paged(claims, (other) => this.claim(other, true))] : []);
    return el(
      "div", "claim",
      el("div", "", words.filter(Boolean).flatMap((word) => [word, " "]), badges),
      claim.context && el("small", "", claim.context),
      paged(claim.quotations, quotation, 5),
      el("small", "", scores.join(" · ")),
      under("Follows from", proof(claim)),
      nested ? [] : under("Conflicts with", claim.conflicts),
    );
  }
}
