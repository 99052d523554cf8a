// Brings each part of the page up to date with the state, and starts the page.

const ROOM_FOR_A_NODE = 13_000; // square pixels

const drawing = new Drawing(byId("canvas"), {
  open: (node) => visit(opening(node)),
  node: (node) => choose({ node: node.key }),
  link: (link) => choose({ line: [link.source.key, link.target.key, link.kind] }),
  nothing: () => choose({}),
});

let view, colours;
const lastInputs = new Map();

/** Whether a part's inputs differ from last time. Redoing it needlessly would lose its zoom or scroll. */
function changed(part, ...inputs) {
  const differs = !same(lastInputs.get(part), inputs);
  lastInputs.set(part, inputs);
  return differs;
}

const valuesOf = (...groups) => groups.flatMap(Object.keys).map((key) => state[key]);

function nodeBudget() {
  const { width, height } = byId("stage").getBoundingClientRect();
  return state.budget || Math.max(10, Math.min(40, Math.round(width * height / ROOM_FOR_A_NODE)));
}

function emptyMessage() {
  if (!NODES.length) return "The graph is empty.";
  if (view.hidden.length) return "Nothing passes the filters.";
  return view.routes ? "No path connects them." : "Nothing matches.";
}

function showStatus(counts) {
  byId("status").textContent = view.claims.length ? `${clipped(view.title, 80)}: ${counts}` : emptyMessage();
}

function showPicture() {
  const budget = nodeBudget(), hadFocus = byId("canvas").contains(document.activeElement);
  const fresh = changed("picture", valuesOf(NO_SUBJECT, NO_FILTERS), budget);
  const picture = fresh ? pictureOf(view, budget) : drawing.picture;
  const { nodes, links, available, hiddenLinks } = picture;
  // The status and the legend take their room before the layout is made.
  showStatus(`${nodes.length} of ${counted(available, "node")}${hiddenLinks ? `; ${counted(hiddenLinks, "weaker line")} left out` : ""}`);
  colours = colouring(nodes, state.colour);
  showLegend(colours.legend);
  if (fresh || !same(drawing.box, drawing.size())) drawing.show(picture);
  drawing.paint(colours.of);
  const line = links.find((link) => same([link.source.key, link.target.key, link.kind], state.line));
  drawing.choose(line ?? NODE_BY_KEY.get(state.node));
  if (hadFocus && nodes.length && !byId("canvas").contains(document.activeElement)) focusNode(drawing, nodes[0]);
}

function showList() {
  if (changed("list", valuesOf(NO_SUBJECT, NO_FILTERS), state.tab, state.sort)) {
    const claims = listedClaims(view);
    const none = el("p", "note", view.claims.length ? "None of these claims has a date." : emptyMessage());
    fill(byId("list"), claims.length ? { table, timeline }[state.tab](claims) : [none, hiddenNote(view, view.hidden)]);
    byId("list").scrollTop = 0;
  }
  const all = counted(view.claims.length, "claim");
  showStatus(state.tab === "table" ? all : `${figure(view.claims.filter(firstDate).length)} of ${all} with a date`);
  for (const row of byId("list").querySelectorAll("[data-row]")) row.classList.toggle("chosen", row.dataset.row === state.claim);
}

function showPanel() {
  const panel = byId("panel"), hadFocus = panel.contains(document.activeElement);
  const another = changed("panel's subject", valuesOf(NO_SUBJECT, NO_CHOICE));
  if (!changed("panel", valuesOf(NO_SUBJECT, NO_CHOICE, NO_FILTERS), state.tab, state.marks && marks.size)) return;
  const top = another ? 0 : panel.scrollTop;
  const chosen = !same({ ...state, ...NO_CHOICE }, state);
  fill(panel, chosen && Object.assign(button("×", () => choose({}), "close"), { ariaLabel: "Close" }), panelFor(view));
  panel.scrollTop = top;
  if (hadFocus) panel.focus();
}

function showMarks() {
  document.querySelectorAll("[data-claim]").forEach(showMark);
  byId("marks").hidden = !marks.size;
  byId("marks").textContent = `${figure(marks.size)} marked`;
}

function render() {
  if (changed("view", valuesOf(NO_SUBJECT, NO_FILTERS))) {
    view = viewOf(state);
    byId("goal").value = "";
    if ([state.around, state.to].some((key) => key && !NODE_BY_KEY.has(key))) announce("The address names an entity that this graph lacks.");
  }
  document.title = view.focus || state.find ? `${view.title} · Knowledge graph` : "Knowledge graph";
  document.body.dataset.tab = state.tab;
  for (const tab of byId("tabs").children) tab.ariaPressed = tab.value === state.tab;
  byId("overview").hidden = same({ ...state, ...NO_SUBJECT }, state);
  byId("goal").disabled = !view.focus;
  byId("goal").placeholder = view.focus ? `Path from ${clipped(view.focus.label, 22)} to…` : "Path: first open an entity";
  showMarks();
  syncControls(view, nodeBudget());
  if (state.tab === "picture") showPicture();
  else showList();
  showPanel();
}

function listenToButtons() {
  const picture = () => standalonePicture(drawing, colours.legend);
  const toggleFilters = () => { byId("filters").ariaExpanded = document.body.classList.toggle("filtering"); };
  const actions = {
    overview: () => go({ ...NO_SUBJECT, ...NO_CHOICE }),
    marks: () => choose({ marks: true }),
    filters: toggleFilters,
    done: toggleFilters,
    "zoom-in": () => drawing.magnify(ZOOM_STEP),
    "zoom-out": () => drawing.magnify(1 / ZOOM_STEP),
    "zoom-fit": () => drawing.look(1, [0, 0]),
    "save-csv": () => saveClaims(view),
    "save-svg": () => download(fileName(view, "svg"), picture(), "image/svg+xml"),
    "save-png": () => savePng(fileName(view, "png"), picture()),
    "save-page": () => savePage(view),
    "copy-link": copyAddress,
  };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  for (const tab of byId("tabs").children) tab.addEventListener("click", () => go({ tab: tab.value }));
  document.addEventListener("click", ({ target }) => { if (!target.closest("#save summary")) byId("save").open = false; });
  byId("existing").addEventListener("change", async ({ target }) => {
    const [file] = target.files;
    if (file) saveCorrections(file.name, await textOf(file));
    target.value = "";
  });
}

function start() {
  fillControls();
  listenToControls();
  listenToButtons();
  listenToKeys(drawing);
  const search = (find) => go({ ...NO_SUBJECT, ...NO_CHOICE, ...ALL_CLAIMS, find });
  new Finder(byId("search"), byId("results"), (node) => visit(opening(node)), search);
  new Finder(byId("goal"), byId("goals"), (node) => visit({ ...NO_CHOICE, to: node.key }));
  window.addEventListener("statechange", render);
  window.addEventListener("markchange", render);
  // A browser restores controls after the page has loaded, so they are set again then.
  for (const event of ["popstate", "pageshow"]) window.addEventListener(event, readAddress);
  let waiting;
  window.addEventListener("resize", () => {
    clearTimeout(waiting);
    waiting = setTimeout(render, 150);
  });
  const { opening: saved } = document.documentElement.dataset;
  if (saved && !location.href.includes("#")) history.replaceState(null, "", saved);
  readAddress();
}

start();
