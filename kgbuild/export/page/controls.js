// The filters' controls. Each one changes the state, and is set from the state alone.

const KIND_BOXES = { facts: "fact", hedged: "hedged", inferred: "inferred" };
const SWITCHES = ["standard", "named", "conflicts"];
const SLIDERS = ["confidence", "entailment", "budget"];

const RELATION_COUNTS = tally(CLAIMS.flatMap((claim) => claim.keys)).sort(([a], [b]) => STANDARD_KEYS.has(b) - STANDARD_KEYS.has(a));
const DOCUMENT_COUNTS = tally(CLAIMS.flatMap(documentsOf));

const pickers = [
  new Picker(
    byId("relation"), RELATION_COUNTS,
    (key) => el(STANDARD_KEYS.has(key) ? "strong" : "span", "", spaced(key)),
    (key, on) => go({ relation: toggled(state.relation, key, on), ...(on && !STANDARD_KEYS.has(key) && ALL_CLAIMS) }),
  ),
  new Picker(
    byId("document"), DOCUMENT_COUNTS,
    (doc) => [fileParts(doc).name, el("span", "folder", fileParts(doc).folder)],
    (doc, on) => visit({ document: toggled(state.document, doc, on) }),
  ),
];

function fillControls() {
  const unnamed = new Set(NODES.filter((node) => !node.named).map((node) => node.type));
  const types = tally(NODES.map((node) => node.type)).sort(([a], [b]) => unnamed.has(a) - unnamed.has(b));
  fill(byId("types"), types.map(([type, count]) => (
    el("label", unnamed.has(type) ? "unnamed" : "", checkbox(type, true), dot(typeColour(type)), type, el("span", "faint", figure(count)))
  )));
  const needs = {
    standard: (claim) => claim.standard,
    entailment: (claim) => "entailment" in claim,
    inferred: (claim) => claim.kind === "inferred",
    conflicts: (claim) => claim.conflicts.length,
  };
  for (const [id, needed] of Object.entries(needs)) byId(id).parentNode.hidden = !CLAIMS.some(needed);
  const entities = counted(NODES.filter((node) => node.named).length, "entity", "entities");
  byId("totals").textContent = `${entities}, ${counted(CLAIMS.length, "claim")}, ${counted(DOCUMENT_COUNTS.length, "document")}`;
}

function listenToControls() {
  const onChange = (id, changes) => byId(id).addEventListener("change", ({ target }) => go(changes(target)));
  for (const key of SWITCHES) onChange(key, (box) => ({ [key]: box.checked }));
  for (const [id, kind] of Object.entries(KIND_BOXES)) onChange(id, (box) => ({ hide: toggled(state.hide, kind, !box.checked) }));
  onChange("types", (box) => ({ without: toggled(state.without, box.value, !box.checked) }));
  onChange("colour", (menu) => ({ colour: menu.value }));
  for (const key of SLIDERS) {
    onChange(key, (slider) => ({ [key]: slider.valueAsNumber }));
    byId(key).addEventListener("input", ({ target }) => setSlider(key, target.value));
  }
  byId("reset").addEventListener("click", () => go(FIRST_FILTERS));
  byId("everything").addEventListener("click", () => go(NO_FILTERS));
}

function setSlider(id, value) {
  byId(id).value = value;
  byId(id).previousElementSibling.value = value;
}

function syncControls(view, budget) {
  for (const key of SWITCHES) byId(key).checked = state[key];
  for (const [id, kind] of Object.entries(KIND_BOXES)) byId(id).checked = !state.hide.includes(kind);
  for (const box of byId("types").querySelectorAll("input")) box.checked = !state.without.includes(box.value);
  for (const key of SLIDERS) setSlider(key, { ...state, budget }[key]);
  for (const picker of pickers) picker.sync();
  byId("colour").value = state.colour;
  byId("types").classList.toggle("names-only", state.named);
  byId("types").classList.toggle("uncoloured", state.colour !== "type");
  byId("reset").disabled = same({ ...state, ...FIRST_FILTERS }, state);
  byId("everything").hidden = !view.hidden.length;
  byId("everything").textContent = view.routes ? "Use all claims" : `Show all ${counted(view.claims.length + view.hidden.length, "claim")}`;
  fill(byId("chips"), view.filters.map(({ key, name }) => (
    Object.assign(button(name, () => go({ [key]: NO_FILTERS[key] }), "chip"), { ariaLabel: `Remove the filter: ${name}` })
  )));
}

function showLegend(legend) {
  const entry = ({ name, colour, head }) => el("li", "", dot(colour), head ? linkTo(name, opening(head)) : name);
  fill(byId("legend"), legend.map(entry));
}
