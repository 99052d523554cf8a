// Chooses the nodes and lines that a picture has room for.

/** For each node, its neighbours and the weight of the claims about each. */
function neighbourhoods(edges, loners) {
  const around = new Map(loners.map((node) => [node, new Map()]));
  const of = (node) => around.get(node) ?? around.set(node, new Map()).get(node);
  for (const { source, target, claim } of edges) {
    // Inferred edges would make every country a hub.
    const weight = claim.kind === "inferred" ? 0.1 : claim.quotations.length || 1;
    for (const [node, other] of [[source, target], [target, source]]) {
      of(node).set(other, (of(node).get(other) ?? 0) + weight);
    }
  }
  return around;
}

function importance(node, neighbours) {
  let score = Math.log1p(node.mentions);
  for (const [other, weight] of neighbours) score += Math.min(weight, 1) * (other.named ? 1 : 0.15);
  return node.named ? score : score / 2;
}

const byScore = (a, b) => b.score - a.score || a.id - b.id;

/** The main entities. A node gains by its main partner, so that the picture grows from a few hubs. */
function mainNodes(around, budget) {
  const ranked = [...around.keys()].sort(byScore);
  if (ranked.length <= Math.min(budget, 25)) return new Set(ranked);
  const chosen = new Set();
  const take = (eligible, limit) => {
    const offers = ranked.filter(eligible).flatMap((node) => {
      const [partner] = [...around.get(node).keys()].filter((other) => other !== node && eligible(other)).sort(byScore);
      return partner ? [{ node, partner, worth: node.score * Math.log(2 + partner.score) }] : [];
    });
    for (const { node, partner } of offers.sort((a, b) => b.worth - a.worth)) {
      if (chosen.size + !chosen.has(node) + !chosen.has(partner) <= limit) chosen.add(node).add(partner);
    }
  };
  take((node) => node.named || around.get(node).size > 9, budget);
  // Dates and common nouns come in only when names are few, or when more is asked for.
  const least = budget > 60 ? budget : Math.min(budget, 16);
  take(() => true, least);
  for (const node of ranked) if (chosen.size < least) chosen.add(node);
  return chosen;
}

function nodesAround(focus, around, budget) {
  const near = [...(around.get(focus)?.keys() ?? [])].sort((a, b) => b.named - a.named || byScore(a, b));
  return new Set([focus, ...near].slice(0, budget));
}

/** One line for all the edges of one kind from one node to another. */
function bundles(edges) {
  const found = new Map();
  for (const edge of edges) {
    const key = `${edge.source.id} ${edge.target.id} ${edge.claim.kind}`;
    if (!found.has(key)) found.set(key, { ...edge, kind: edge.claim.kind, claims: new Set() });
    found.get(key).claims.add(edge.claim);
  }
  return [...found.values()].map((link) => {
    const claims = [...link.claims];
    const weight = claims.reduce((sum, claim) => sum + claim.quotations.length, 0);
    return { ...link, claims, weight, conflict: claims.some((claim) => claim.conflicts.length) };
  });
}

/** In a dense graph, the strongest lines that hold it together and a few more. */
function thinned(links, size, focus) {
  const limit = Math.max(1.25 * size, 55);
  if (links.length <= limit) return links;
  links = links.filter((link) => link.source !== link.target);
  const touches = (link) => link.source === focus || link.target === focus;
  links.sort((a, b) => touches(b) - touches(a) || b.conflict - a.conflict || b.weight - a.weight);
  const parent = new Map();
  const root = (node) => (parent.has(node) ? root(parent.get(node)) : node);
  const kept = new Set(links.filter((link) => {
    const [a, b] = [root(link.source), root(link.target)];
    return a !== b ? parent.set(b, a) : touches(link);
  }));
  for (const link of links) if (kept.size < limit) kept.add(link);
  return [...kept];
}

/** The nodes and lines to draw for a view. `available` counts the nodes that would qualify; a path has `ends`. */
function pictureOf(view, budget) {
  const focus = view.routes ? undefined : view.focus;
  // An entity's picture also has the lines between its neighbours.
  const claims = focus ? CLAIMS.filter(view.passes) : view.claims;
  const edges = view.routes?.flat().flatMap((step) => step.edges) ?? claims.flatMap((claim) => claim.edges).filter(view.draws);
  const around = neighbourhoods(edges, view.routes ? view.pinned : [...view.pinned, ...claims.map((claim) => claim.subject)]);
  for (const [node, neighbours] of around) node.score = importance(node, neighbours);
  const nodes = view.routes ? new Set(around.keys()) : focus ? nodesAround(focus, around, budget) : mainNodes(around, budget);
  const all = bundles(edges.filter((edge) => nodes.has(edge.source) && nodes.has(edge.target)));
  const links = thinned(all, nodes.size, focus);
  const available = focus ? new Set([focus, ...around.get(focus).keys()]).size : around.size;
  const order = (a, b) => view.pinned.includes(b) - view.pinned.includes(a) || byScore(a, b);
  return { nodes: [...nodes].sort(order), links, available, hiddenLinks: all.length - links.length, ends: view.routes && view.pinned };
}
