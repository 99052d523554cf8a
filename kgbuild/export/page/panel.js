// The side panel: the evidence for what is chosen, or else for what the view is about.

const nodeRow = (node, count = node.claims.length) => [
  dot(typeColour(node.type)), el("span", "", node.label), el("span", "faint", counted(count, "claim")),
];

const cards = (claims) => paged(claims, claimCard);

function startPanel(view) {
  const hint = {
    picture: "Click a line to read its sentence. Click a node for its facts; double-click for its neighbours.",
    table: "Click a row to read its sentence, or a heading to sort by it.",
    timeline: "Click an entry to read its sentence.",
  }[state.tab];
  const named = view.claims.flatMap((claim) => [...new Set([claim.subject, ...claim.edges.map((edge) => edge.target)])]).filter((node) => node.named);
  const rows = tally(named.map((node) => node.id)).slice(0, 15)
    .map(([id, count]) => el("li", "", linkTo(nodeRow(NODES[id], count), opening(NODES[id]), "choice")));
  return [el("h1", "", "Main entities"), el("p", "faint", hint), el("ul", "", rows)];
}

function nodePanel(view, node) {
  const also = node.aliases.length ? ` · also ${node.aliases.join(", ")}` : "";
  const names = (claim) => claim.edges.filter((edge) => edge.target.named).length;
  const claims = node.claims.filter(view.passes).sort((a, b) => (
    (a.kind !== "fact") - (b.kind !== "fact") || !a.standard - !b.standard || names(b) - names(a) || b.confidence - a.confidence
  ));
  const hidden = node.claims.filter((claim) => !view.passes(claim));
  const askForGoal = () => {
    visit(opening(node));
    byId("goal").focus();
  };
  return [
    el("h1", "", node.label),
    el("p", "faint", `${node.type} · ${counted(node.mentions, "mention")}${also}`),
    el(
      "p", "actions",
      (node !== view.focus || view.routes) && button("Show its neighbours", () => visit(opening(node))),
      button("Find a path from here", askForGoal),
    ),
    el("h2", "", `${hidden.length ? `${figure(claims.length)} of ` : ""}${counted(node.claims.length, "claim")}`),
    hiddenNote(view, hidden),
    cards(claims),
  ];
}

/** Evidence that is open stays open, even when a filter takes its line from the picture. */
function evidencePanel(view, title, claims) {
  const shown = claims.filter(view.passes), hidden = claims.filter((claim) => !view.passes(claim));
  const note = shown.length ? hiddenNote(view, hidden) : hiddenNote(view, hidden, "This is left out of the view");
  return [el("h1", "", title), note, cards(shown.length ? shown : claims)];
}

function routePanel(view) {
  const route = (steps, number) => {
    const claims = (step) => claimsAlong([step]).sort((a, b) => costOf({ claim: a }) - costOf({ claim: b }));
    const doubtful = steps.some((step) => claims(step)[0].kind === "hedged");
    return el(
      "section", "route",
      el("h2", "", `${number ? "Another path" : "Best path"}: ${counted(steps.length, "step")}`),
      el("p", "chain", [steps[0].from, ...steps.map((step) => step.to)].map((node) => node.label).join(" – ")),
      doubtful && el("p", "note", "This path rests on a claim that is hedged or denied."),
      steps.map((step) => paged(claims(step), claimCard, 2)),
    );
  };
  const none = view.hidden.length ? hiddenNote(view, view.hidden, "A path is hidden") : el("p", "note", "No path connects them.");
  return [el("h1", "", view.title), view.routes.length ? [hiddenNote(view, view.hidden, "More on how they connect is hidden"), view.routes.map(route)] : none];
}

function marksPanel() {
  const row = ([key, line]) => el(
    "div", "claim",
    CLAIM_BY_KEY.has(key) ? statement(CLAIM_BY_KEY.get(key)) : el("div", "faint", "No longer in this graph"),
    el("div", "scores", el("code", "", line), button("Undo", () => setMark(key, null), "mark")),
  );
  return [
    el("h1", "", `${counted(marks.size, "claim")} marked as wrong`),
    el("p", "faint", "Save the file, and give it to kgbuild with --corrections: the claims then stay out of the graph."),
    el(
      "p", "actions",
      button("Save the corrections file", () => saveCorrections()),
      button("Add to an existing file…", () => byId("existing").click()),
    ),
    paged([...marks], row),
  ];
}

function panelFor(view) {
  const [node, source, target] = [state.node, ...state.line].map((key) => NODE_BY_KEY.get(key));
  const claim = CLAIM_BY_KEY.get(state.claim);
  if (state.marks) return marksPanel();
  if (claim) return evidencePanel(view, "Evidence", [claim]);
  if (source && target) {
    const onLine = (own) => own.kind === state.line[2] && own.subject === source && own.edges.some((edge) => edge.target === target);
    return evidencePanel(view, `${source.label} → ${target.label}`, source.claims.filter(onLine));
  }
  if (node) return nodePanel(view, node);
  if (view.routes) return routePanel(view);
  if (view.focus) return nodePanel(view, view.focus);
  return state.find ? [el("h1", "", view.title), hiddenNote(view, view.hidden), cards(view.claims)] : startPanel(view);
}
