// The graph, and the choice of what to draw from it.

const DATA = JSON.parse(document.getElementById("data").textContent);

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

const NODES = DATA.nodes.map(([label, type, named, aliases, mentions, community], id) => (
  { id, label, type, named, aliases, mentions, community, claims: [], names: [label, ...aliases].map(fold) }
));
const SENTENCES = DATA.sentences.map(([doc, page, text, before]) => ({ doc, page, text, before }));
const CLAIMS = DATA.claims.map((claim) => (
  { details: [], hedges: [], quotations: [], premises: [], conflicts: [], ...claim }
));
const EDGES = [];

for (const claim of CLAIMS) {
  claim.subject = NODES[claim.subject];
  claim.object = NODES[claim.object];
  claim.premises = claim.premises.map((place) => CLAIMS[place]);
  claim.conflicts = claim.conflicts.map((place) => CLAIMS[place]);
  claim.details = claim.details.map(([role, value]) => (
    typeof value === "number" ? { role, node: NODES[value] } : { role, label: value }
  ));
  claim.quotations = claim.quotations.map(([place, ...parts]) => ({ ...SENTENCES[place], parts }));
  claim.kind = claim.premises.length ? "inferred" : claim.hedges.length ? "hedged" : "fact";
  const ends = [{ node: claim.object }, ...claim.details].filter((end) => end.node);
  for (const { node, role } of ends) {
    const words = node === claim.object ? [claim.wording] : [claim.wording, claim.object?.label, role];
    EDGES.push({ source: claim.subject, target: node, claim, words: words.filter(Boolean).join(" ") });
  }
  for (const node of new Set([claim.subject, ...ends.map((end) => end.node)])) node.claims.push(claim);
}

/** The stated facts behind an inferred one, in the order that they chain. */
function proof(claim) {
  return claim.premises.flatMap((premise) => (premise.premises.length ? proof(premise) : [premise]));
}

function passes(claim, filter) {
  const stated = () => (claim.premises.length ? proof(claim) : [claim]);
  return filter.kinds.has(claim.kind)
    && (!filter.conflicts || claim.conflicts.length > 0)
    && (!filter.relation || claim.relation === filter.relation)
    && claim.confidence >= filter.confidence
    && (claim.entailment ?? 1) >= filter.entailment
    && (!filter.document || stated().some((c) => c.quotations.some((q) => q.doc === filter.document)));
}

/** For each node that the filter leaves, its neighbours and the number of claims about each. */
function neighbourhoods(edges, filter) {
  const around = new Map();
  const of = (node) => around.get(node) ?? around.set(node, new Map()).get(node);
  for (const { source, target, claim } of edges) {
    // Inferred edges would make every country a hub.
    const weight = claim.kind === "inferred" ? 0.1 : claim.quotations.length || 1;
    for (const [node, other] of [[source, target], [target, source]]) {
      of(node).set(other, (of(node).get(other) ?? 0) + weight);
    }
  }
  for (const claim of CLAIMS) {
    if (!claim.object && filter.types.has(claim.subject.type) && passes(claim, filter)) of(claim.subject);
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
    if (!found.has(key)) found.set(key, { ...edge, key, kind: edge.claim.kind, claims: new Set() });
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

/** What to draw: an overview, or the surroundings of `focus`. */
function choose(filter, focus, budget) {
  const typed = (node) => node === focus || filter.types.has(node.type);
  const edges = EDGES.filter((e) => typed(e.source) && typed(e.target) && passes(e.claim, filter));
  const around = neighbourhoods(edges, filter);
  for (const [node, neighbours] of around) node.score = importance(node, neighbours);
  if (focus && !around.has(focus)) focus.score = 0;
  const nodes = focus ? nodesAround(focus, around, budget) : mainNodes(around, budget);
  const all = bundles(edges.filter((edge) => nodes.has(edge.source) && nodes.has(edge.target)));
  const links = thinned(all, nodes.size, focus);
  const available = focus ? new Set([focus, ...(around.get(focus)?.keys() ?? [])]).size : around.size;
  return { nodes: [...nodes].sort(byScore), links, available, hiddenLinks: all.length - links.length };
}

function search(query) {
  const wanted = fold(query.trim());
  const fit = (node) => Math.max(...node.names.map((name) => (
    name === wanted ? 3 : ` ${name}`.includes(` ${wanted}`) ? 2 : name.includes(wanted) ? 1 : 0
  )));
  return NODES.map((node) => ({ node, fit: fit(node) }))
    .filter((found) => found.fit)
    .sort((a, b) => b.node.named - a.node.named || b.fit - a.fit || b.node.claims.length - a.node.claims.length)
    .map((found) => found.node);
}
