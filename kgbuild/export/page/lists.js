// The claims of a view as a table, and the dated ones as a timeline.

const ROWS = 100;

/** The date that a claim is ordered by. ISO 8601 sorts as text, with a year before its months. */
const firstDate = (claim) => claim.start ?? claim.date ?? claim.end ?? "";

function whenOf({ start, end, date }) {
  if (start && end) return `${start} to ${end}`;
  if (start) return `from ${start}`;
  return [date, end && `until ${end}`].filter(Boolean).join(", ");
}

const detailsOf = (claim) => claim.details.map(({ role, label }) => (
  FIELD_ROLES.has(role) ? `${role}: ${label}` : detailText({ role, label })
)).join("; ");
const filesOf = (claim) => listed(documentsOf(claim).map((doc) => fileParts(doc).name));

// `value` orders the rows, and is the cell's text unless there is a `cell`.
const COLUMNS = new Map([
  ["subject", { value: (claim) => claim.subject.label }],
  ["relation", { value: relationOf, cell: (claim) => [relationOf(claim), " ", badgesOf(claim)] }],
  ["object", { value: (claim) => claim.object?.label ?? "" }],
  ["details", { value: detailsOf }],
  ["when", { value: firstDate, cell: whenOf }],
  ["document", { value: filesOf }],
]);
const COLLATOR = new Intl.Collator(undefined, { numeric: true });

/** `sort` is a column's name, with "-" before it for the reverse. Empty cells come last. */
function sorted(claims, sort) {
  const column = COLUMNS.get(sort.replace(/^-/, "")), sign = sort.startsWith("-") ? -1 : 1;
  if (!column) return claims;
  return claims.map((claim) => [column.value(claim), claim])
    .sort(([a], [b]) => !a - !b || sign * COLLATOR.compare(a, b)).map(([, claim]) => claim);
}

/** The claims that the open tab lists, in its order. A path keeps the order of its steps. */
function listedClaims(view) {
  if (state.tab === "timeline") return sorted(view.claims.filter(firstDate), "when");
  return sorted(view.claims, state.sort || (view.routes ? "" : "subject"));
}

function rowOf(element, claim) {
  element.dataset.row = claim.key;
  element.classList.toggle("chosen", claim.key === state.claim);
  return pressable(element, () => choose({ claim: claim.key }));
}

function heading(name) {
  const sortBy = () => {
    go({ sort: state.sort === name ? `-${name}` : name });
    byId(`sort-${name}`).focus();
  };
  const cell = el("th", name, Object.assign(button(name, sortBy), { id: `sort-${name}` }));
  if (state.sort.replace(/^-/, "") === name) cell.ariaSort = state.sort === name ? "ascending" : "descending";
  return cell;
}

function table(claims) {
  const cells = (claim) => [...COLUMNS].map(([name, { value, cell = value }]) => el("td", name, cell(claim)));
  const row = (claim) => rowOf(markable(el("tr", "", cells(claim)), claim), claim);
  const last = (more) => el("tr", "", Object.assign(el("td", "", more), { colSpan: COLUMNS.size }));
  return el("table", "", el("thead", "", el("tr", "", [...COLUMNS.keys()].map(heading))), el("tbody", "", paged(claims, row, ROWS, last)));
}

function timeline(claims) {
  const yearOf = (claim) => firstDate(claim).slice(0, 4);
  const openers = new Set(claims.filter((claim, place) => !place || yearOf(claim) !== yearOf(claims[place - 1])));
  const name = (node) => el(node.named ? "strong" : "span", "", node.label);
  return paged(claims, (claim) => [
    openers.has(claim) && el("h2", "", yearOf(claim)),
    rowOf(el("div", "event", el("time", "", whenOf(claim)), el("div", "", statement(claim, name), el("small", "", filesOf(claim)))), claim),
  ], ROWS);
}
