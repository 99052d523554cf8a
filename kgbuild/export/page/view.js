// What a state shows: the whole graph, an entity, a path or a search, after the filters.

/** `claims` pass the filters, and `hidden` would be there without them. A path also has `routes`. */
function viewOf(wanted) {
  const [focus, goal] = [wanted.around, wanted.to].map((key) => NODE_BY_KEY.get(key));
  const pinned = focus ? [...new Set([focus, goal ?? focus])] : [];
  const filters = activeFilters(wanted, pinned);
  const passes = (claim) => filters.every((filter) => filter.passes(claim));
  const draws = ({ target }) => pinned.includes(target) || ((target.named || !wanted.named) && !wanted.without.includes(target.type));
  const view = { focus, pinned, filters, passes, draws };
  if (pinned.length === 2) {
    const edges = CLAIMS.flatMap((claim) => claim.edges);
    const routes = findRoutes(edges.filter((edge) => passes(edge.claim) && draws(edge)), focus, goal);
    const unfiltered = claimsAlong(findRoutes(edges, focus, goal)[0] ?? []);
    const claims = claimsAlong(routes.flat());
    const hidden = unfiltered.filter((claim) => !routes.length || !passes(claim));
    return { ...view, routes, claims, hidden, title: `From ${focus.label} to ${goal.label}` };
  }
  const all = focus?.claims ?? (wanted.find ? findClaims(wanted.find) : CLAIMS);
  const title = focus ? `Around ${focus.label}` : wanted.find ? `Claims with “${wanted.find}”` : "Overview";
  return { ...view, title, claims: all.filter(passes), hidden: all.filter((claim) => !passes(claim)) };
}

/** Like `go`, but looks beyond standard relations and names if they have nothing to show. */
function visit(changes) {
  const finds = (more) => viewOf({ ...state, ...changes, ...more }).claims.length > 0;
  go(!finds({}) && finds(ALL_CLAIMS) ? { ...changes, ...ALL_CLAIMS } : changes);
}

/** A real link, so that it can also be copied or opened in another tab. */
function linkTo(label, changes, className = "") {
  const link = Object.assign(el("a", className, label), { href: addressOf({ ...state, ...changes }) });
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    visit(changes);
  });
  return link;
}

/** Names the filters that hide these claims, with a button that turns them off. */
function hiddenNote(view, hidden, lead = `${counted(hidden.length, "claim")} hidden`) {
  if (!hidden.length) return null;
  const failed = view.filters.filter((filter) => !hidden.every(filter.passes));
  const causes = failed.length ? failed : view.filters;
  const lifted = Object.fromEntries(causes.map(({ key }) => [key, NO_FILTERS[key]]));
  return el("p", "note", `${lead} by the filters: ${causes.map((filter) => filter.name).join("; ")}. `, button("Show", () => go(lifted)));
}
