// The graph, unpacked from the JSON that viewer.py writes.

const DATA = JSON.parse(byId("data").textContent);

// A qualifier in one of these roles is a field ("title: Chair"); any other role is a preposition.
const FIELD_ROLES = new Set(["title", "date", "start", "end", "amount", "share"]);

// `id` is a node's place in this page. Its `key` also holds in a page that is built later.
const NODES = DATA.nodes.map(([key, label, type, named, aliases, mentions, community], id) => (
  { id, key, label, type, named, aliases, mentions, community, claims: [] }
));
const SENTENCES = DATA.sentences.map(([doc, page, start, end, text, before]) => ({ doc, page, start, end, text, before }));
const CLAIMS = DATA.claims.map((claim) => (
  { details: [], hedges: [], quotations: [], premises: [], conflicts: [], keys: [claim.relation], ...claim }
));

const spaced = (key) => key.replaceAll("_", " ");

/** A hedged claim keeps the text's own words, since "acquired" would misstate "may buy". */
const relationOf = (claim) => (claim.standard && claim.kind !== "hedged" ? spaced(claim.standard) : claim.wording);

/** A claim's edge to its object, and those to the entities in its qualifiers. */
function edgesOf(claim) {
  const verb = relationOf(claim);
  return [{ node: claim.object }, ...claim.details].filter((end) => end.node).map(({ node, role }) => {
    const words = node === claim.object ? [verb] : [verb, claim.object?.label, role];
    return { source: claim.subject, target: node, claim, words: words.filter(Boolean).join(" ") };
  });
}

/** The stated facts behind an inferred one, in the order that they chain. */
function proof(claim) {
  return claim.premises.flatMap((premise) => (premise.premises.length ? proof(premise) : [premise]));
}

/** Its own sentences, or those of its proof. */
function sentencesOf(claim) {
  return claim.premises.length ? proof(claim).flatMap((premise) => premise.quotations) : claim.quotations;
}

const documentsOf = (claim) => [...new Set(sentencesOf(claim).map((sentence) => sentence.doc))];
const detailText = ({ role, label }) => (role ? `${role} ${label}` : label);

for (const claim of CLAIMS) {
  claim.subject = NODES[claim.subject];
  claim.object = NODES[claim.object];
  claim.premises = claim.premises.map((place) => CLAIMS[place]);
  claim.conflicts = claim.conflicts.map((place) => CLAIMS[place]);
  claim.details = claim.details.map(([role, label, place]) => ({ role, label, node: NODES[place] }));
  claim.quotations = claim.quotations.map(([place, proposition, ...parts]) => ({ ...SENTENCES[place], proposition, parts }));
  claim.kind = claim.premises.length ? "inferred" : claim.hedges.length ? "hedged" : "fact";
  claim.edges = edgesOf(claim);
  for (const node of new Set([claim.subject, ...claim.edges.map((edge) => edge.target)])) node.claims.push(claim);
}

const NODE_BY_KEY = new Map(NODES.map((node) => [node.key, node]));
const CLAIM_BY_KEY = new Map(CLAIMS.map((claim) => [claim.key, claim]));
const STANDARD_KEYS = new Set(CLAIMS.map((claim) => claim.standard).filter(Boolean));
