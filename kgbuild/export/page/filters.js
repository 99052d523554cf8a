// The filters: what each lets through, and how it is named while it is on.

const KIND_NAMES = new Map([["fact", "facts"], ["hedged", "hedged or denied claims"], ["inferred", "inferred claims"]]);

const listed = (names) => (names.length > 2 ? `${names[0]} and ${names.length - 1} more` : names.join(", "));

// `pinned` are the entities that the view is about. No filter on nodes hides them.
const FILTERS = {
  standard: { name: () => "Standard relations", test: (claim) => claim.standard },
  named: {
    name: () => "Named entities",
    test(claim, _, pinned) {
      if (!claim.subject.named) return pinned.includes(claim.subject);
      // A standard claim whose object is a date stays, for the table and the timeline.
      return claim.standard || claim.edges.some(({ target }) => target.named || pinned.includes(target));
    },
  },
  without: {
    name: (types) => `No ${listed(types)}`,
    test: (claim, types, pinned) => [claim.subject, claim.object].every((node) => !types.includes(node?.type) || pinned.includes(node)),
  },
  hide: {
    name: (kinds) => `No ${kinds.map((kind) => KIND_NAMES.get(kind) ?? kind).join(", no ")}`,
    test: (claim, kinds) => !kinds.includes(claim.kind),
  },
  conflicts: { name: () => "Only conflicts", test: (claim) => claim.conflicts.length },
  relation: {
    name: (keys) => `Relation: ${listed(keys.map(spaced))}`,
    test: (claim, keys) => claim.keys.some((key) => keys.includes(key)),
  },
  document: {
    name: (docs) => `Document: ${listed(docs.map((doc) => fileParts(doc).name))}`,
    test: (claim, docs) => sentencesOf(claim).some((sentence) => docs.includes(sentence.doc)),
  },
  confidence: { name: (least) => `Confidence ≥ ${least}`, test: (claim, least) => claim.confidence >= least },
  entailment: { name: (least) => `Entailment ≥ ${least}`, test: (claim, least) => (claim.entailment ?? 1) >= least },
};

/** The filters that are on, each with its `key`, its `name` and `passes(claim)`. */
function activeFilters(wanted, pinned) {
  return Object.entries(FILTERS).filter(([key]) => !same(wanted[key], NO_FILTERS[key])).map(([key, { name, test }]) => (
    { key, name: name(wanted[key]), passes: (claim) => test(claim, wanted[key], pinned) }
  ));
}
