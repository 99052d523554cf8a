// The picture by keyboard. It is one stop of the Tab key; the arrows move within it.

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOM_STEP = 1.4;

/** The nearest node in a direction. Straying to the side counts double. */
function nextNode(nodes, from, [dx, dy]) {
  const ahead = nodes.map((node) => {
    const [x, y] = [node.x - from.x, node.y - from.y];
    return { node, along: x * dx + y * dy, aside: Math.abs(x * dy - y * dx) };
  }).filter(({ along }) => along > 0);
  return ahead.sort((a, b) => a.along + 2 * a.aside - b.along - 2 * b.aside)[0]?.node ?? from;
}

function focusNode(drawing, node) {
  drawing.nodes.attr("tabindex", (other) => (other === node ? 0 : -1));
  drawing.reveal(node);
  drawing.nodes.filter((other) => other === node).node().focus({ preventScroll: true });
}

function listenToKeys(drawing) {
  let anchor;
  drawing.svg.node().addEventListener("keydown", (event) => {
    const here = d3.select(event.target).datum();
    if (!here || event.ctrlKey || event.metaKey || event.altKey) return;
    const { nodes, links } = drawing.picture, onNode = nodes.includes(here);
    if (onNode) anchor = here;
    else if (![here.source, here.target].includes(anchor)) anchor = here.source;
    const nextLine = () => {
      const own = links.filter((link) => link.source === anchor || link.target === anchor);
      const next = own[(own.indexOf(here) + 1) % own.length];
      if (!next) return;
      drawing.edges.filter((link) => link === next).node().focus({ preventScroll: true });
      drawing.on.link(next);
    };
    const select = () => (onNode ? drawing.on[event.shiftKey ? "open" : "node"](here) : drawing.on.link(here));
    const zoomIn = () => drawing.magnify(ZOOM_STEP);
    const action = event.key in DIRECTIONS ? () => focusNode(drawing, nextNode(nodes, anchor, DIRECTIONS[event.key])) : {
      Enter: select, " ": select, l: nextLine, L: nextLine, Escape: drawing.on.nothing,
      "+": zoomIn, "=": zoomIn, "-": () => drawing.magnify(1 / ZOOM_STEP), 0: () => drawing.look(1, [0, 0]),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  });
}
