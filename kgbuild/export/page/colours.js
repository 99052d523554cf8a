// The colours of the nodes, and the legend that explains them.

const TYPE_COLOURS = new Map(Object.entries({
  PERSON: "#e4694e", ORG: "#3d77c9", PLACE: "#3fa372", PRODUCT: "#8e63c7", EVENT: "#e0a526",
  WORK: "#cf63a0", OTHER: "#4aa9b5", CONCEPT: "#aab2c0", DATE: "#cdbf9f", NUMBER: "#cdbf9f",
  CLAUSE: "#ccd1da", UNRESOLVED: "#ccd1da",
}));
const PALETTE = ["#3d77c9", "#e4694e", "#3fa372", "#8e63c7", "#e0a526", "#cf63a0", "#4aa9b5", "#96704d", "#8aa83b", "#56608f"];

function typeColour(type) {
  if (!TYPE_COLOURS.has(type)) TYPE_COLOURS.set(type, PALETTE[(TYPE_COLOURS.size + 5) % PALETTE.length]);
  return TYPE_COLOURS.get(type);
}

function dot(colour) {
  const element = el("span", "dot");
  element.style.background = colour;
  return element;
}

/** A community is named after its best connected member. */
function groupEntry(community, colour) {
  const members = NODES.filter((node) => node.community === community).sort((a, b) => b.claims.length - a.claims.length);
  const rest = members.length > 1 ? ` and ${members.length - 1} more` : "";
  return { colour, head: members[0], name: shortName(members[0]) + rest };
}

/** `of(node)` is a drawn node's colour. No two communities in the `legend` share one. */
function colouring(nodes, scheme) {
  if (scheme === "type") {
    const legend = tally(nodes.map((node) => node.type)).map(([name]) => ({ name, colour: typeColour(name) }));
    return { legend, of: (node) => typeColour(node.type) };
  }
  const drawn = tally(nodes.map((node) => node.community).filter((community) => community !== null));
  const groups = new Map(drawn.slice(0, PALETTE.length).map(([community], rank) => [community, groupEntry(community, PALETTE[rank])]));
  const others = { name: "Others", colour: typeColour("CONCEPT") };
  const legend = [...groups.values(), ...(nodes.every((node) => groups.has(node.community)) ? [] : [others])];
  return { legend, of: (node) => (groups.get(node.community) ?? others).colour };
}
