// The controls, and what happens when they change.

const byId = (id) => document.getElementById(id);

let focus = null;

const panel = new Panel(byId("panel"), openNode);
const drawing = new Drawing(byId("canvas"), {
  open: openNode,
  node(node) {
    drawing.choose(node);
    showNode(node);
  },
  link(link) {
    drawing.choose(link);
    panel.showLink(link);
  },
  nothing() {
    drawing.choose(null);
    showDefault();
  },
});

function currentFilter() {
  const boxes = { fact: "facts", hedged: "hedged", inferred: "inferred" };
  return {
    types: new Set([...byId("types").querySelectorAll(":checked")].map((box) => box.value)),
    kinds: new Set(Object.keys(boxes).filter((kind) => byId(boxes[kind]).checked)),
    conflicts: byId("conflicts").checked,
    relation: byId("relation").value,
    document: byId("document").value,
    confidence: byId("confidence").valueAsNumber,
    entailment: byId("entailment").valueAsNumber,
  };
}

function showNode(node) {
  const filter = currentFilter();
  panel.showNode(node, node.claims.filter((claim) => passes(claim, filter)), node === focus);
}

function showDefault() {
  if (focus) showNode(focus);
  else panel.showStart(drawing.view.nodes);
}

function openNode(node) {
  focus = node;
  byId("results").replaceChildren();
  redraw();
}

function statusOf(view) {
  if (!NODES.length) return "The graph is empty.";
  if (!view.nodes.length) return "Nothing passes the filters.";
  const place = focus ? `Around ${clipped(focus.label, 40)}` : "Overview";
  const thin = view.hiddenLinks ? `; ${counted(view.hiddenLinks, "weaker line")} left out` : "";
  return `${place}: ${view.nodes.length} of ${counted(view.available, "node")}${thin}`;
}

function redraw() {
  const view = choose(currentFilter(), focus, byId("budget").valueAsNumber);
  drawing.show(view, byId("colour").value);
  byId("status").textContent = statusOf(view);
  byId("overview").hidden = !focus;
  showDefault();
}

/** Each value with its count, the commonest first. */
function tally(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));
}

function fillControls() {
  const unnamed = new Set(NODES.filter((node) => !node.named).map((node) => node.type));
  const types = tally(NODES.map((node) => node.type)).sort((a, b) => unnamed.has(a[0]) - unnamed.has(b[0]));
  for (const [type, count] of types) {
    const box = Object.assign(el("input"), { type: "checkbox", checked: true, value: type });
    byId("types").append(el("label", "", box, dot(type), type, el("span", "faint", count.toLocaleString("en"))));
  }
  const documents = tally(CLAIMS.flatMap((claim) => claim.quotations.map((q) => q.doc)));
  for (const [id, counts] of [["relation", tally(CLAIMS.map((claim) => claim.relation))], ["document", documents]]) {
    for (const [value, count] of counts) byId(id).append(new Option(`${clipped(value, 60)} (${count})`, value));
  }
  byId("entailment").parentNode.hidden = !CLAIMS.some((claim) => "entailment" in claim);
  byId("inferred").parentNode.hidden = !CLAIMS.some((claim) => claim.kind === "inferred");
  byId("conflicts").parentNode.hidden = !CLAIMS.some((claim) => claim.conflicts.length);
  const entities = counted(NODES.filter((node) => node.named).length, "entity", "entities");
  byId("totals").textContent = `${entities}, ${counted(CLAIMS.length, "claim")}, ${counted(documents.length, "document")}`;
}

function listMatches() {
  const query = byId("search").value;
  const rows = query.trim() ? search(query).slice(0, 10).map((node) => panel.choice(node)) : [];
  byId("results").replaceChildren(...(query.trim() && !rows.length ? [el("li", "faint", "No such name.")] : rows));
}

function listen() {
  for (const slider of document.querySelectorAll(".slider input")) {
    const show = () => { slider.previousElementSibling.value = slider.value; };
    slider.addEventListener("input", show);
    show();
  }
  document.querySelector("nav").addEventListener("change", (event) => event.target.id === "search" || redraw());
  byId("search").addEventListener("input", listMatches);
  byId("search").addEventListener("keydown", (event) => event.key === "Enter" && byId("results").firstChild?.click());
  byId("overview").addEventListener("click", () => openNode(null));
  let waiting;
  window.addEventListener("resize", () => {
    clearTimeout(waiting);
    waiting = setTimeout(redraw, 200);
  });
}

fillControls();
listen();
redraw();
