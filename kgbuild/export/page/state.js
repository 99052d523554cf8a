// All that the page shows follows from one state, which is kept in the address after the "#".

const NO_SUBJECT = { around: "", to: "", find: "" };
const NO_CHOICE = { node: "", line: [], claim: "", marks: false };
const ALL_CLAIMS = { standard: false, named: false };
const NO_FILTERS = {
  ...ALL_CLAIMS, without: [], hide: [], conflicts: false, relation: [], document: [], confidence: 0, entailment: 0,
};
const HAS_STANDARD = CLAIMS.some((claim) => claim.standard && claim.object?.named);
const FIRST_FILTERS = { ...NO_FILTERS, standard: HAS_STANDARD, named: HAS_STANDARD };
// A budget of 0 stands for as many nodes as the window has room for.
const FIRST_STATE = { tab: "picture", sort: "", ...NO_SUBJECT, ...NO_CHOICE, ...FIRST_FILTERS, budget: 0, colour: "type" };
const ALLOWED = { tab: ["picture", "table", "timeline"], colour: ["type", "community"] };

let state = FIRST_STATE;

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** Only what differs from the first state is written. */
function addressOf(wanted) {
  const pairs = Object.keys(FIRST_STATE).filter((key) => !same(wanted[key], FIRST_STATE[key]))
    .flatMap((key) => [wanted[key]].flat().map((value) => [key, value]));
  return `#${new URLSearchParams(pairs)}`;
}

/** A value that makes no sense is ignored. */
function stateAt(address) {
  const given = new URLSearchParams(address.slice(1));
  const read = (key, first) => {
    const text = given.get(key);
    if (text === null || ALLOWED[key]?.includes(text) === false) return first;
    if (Array.isArray(first)) return given.getAll(key);
    if (typeof first === "number") return Math.min(Math.max(Number(text) || 0, 0), key === "budget" ? 300 : 1);
    return typeof first === "boolean" ? text === "true" : text;
  };
  return Object.fromEntries(Object.entries(FIRST_STATE).map(([key, first]) => [key, read(key, first)]));
}

function readAddress() {
  state = stateAt(location.hash);
  refresh();
}

/** Asks for the page to be brought up to date. */
const refresh = () => window.dispatchEvent(new Event("statechange"));

/** Changes the state, as one step of the browser's history. */
function go(changes) {
  const address = addressOf({ ...state, ...changes });
  if (address !== addressOf(state)) history.pushState(null, "", address);
  readAddress();
}

const choose = (choice) => go({ ...NO_CHOICE, ...choice });
const opening = (node) => ({ ...NO_SUBJECT, ...NO_CHOICE, around: node.key });
const toggled = (list, value, wanted) => [...list.filter((other) => other !== value), ...(wanted ? [value] : [])];
