// One claim with its sentences, its proof and what contradicts it.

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
  const { name, folder } = fileParts(doc);
  return [block, el("cite", "", name, page !== null && `, page ${page}`, folder && el("span", "folder", folder))];
}

/** Dates, numbers and clauses lead nowhere, so they are not links. */
function nameOf(node) {
  return node.named || node.type === "CONCEPT" ? linkTo(node.label, opening(node)) : node.label;
}

function badgesOf(claim) {
  return [
    ...claim.hedges.map((hedge) => el("span", "badge hedged", hedge)),
    claim.ended && el("span", "badge", "ended"),
    claim.kind === "inferred" && el("span", "badge inferred", "inferred"),
    claim.conflicts.length > 0 && el("span", "badge conflict", "conflict"),
  ];
}

/** "Anna Roth leads Orlin · title: Chair", with its badges. `name` renders a node. */
function statement(claim, name = nameOf) {
  const parts = [name(claim.subject), claim.wording, claim.object && name(claim.object)];
  for (const { role, node, label } of claim.details) {
    parts.push(FIELD_ROLES.has(role) ? el("span", "faint", `· ${role}:`) : role, node ? name(node) : label);
  }
  return markable(el("div", "statement", parts.filter(Boolean).flatMap((part) => [part, " "]), badgesOf(claim)), claim);
}

function claimCard(claim, nested = false) {
  const scores = ["confidence", "entailment"].filter((key) => key in claim).map((key) => `${key} ${claim[key].toFixed(2)}`);
  const under = (title, claims) => (claims.length ? [el("h2", "", title), ...paged(claims, (other) => claimCard(other, true))] : []);
  return el(
    "div", "claim",
    statement(claim),
    claim.context && el("small", "", claim.context),
    paged(claim.quotations, quotation, 5),
    el("div", "scores", el("small", "", [claim.standard, ...scores].filter(Boolean).join(" · ")), markButton(claim)),
    under("Follows from", proof(claim)),
    nested ? [] : under("Conflicts with", claim.conflicts),
  );
}
