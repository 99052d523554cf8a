// Where the nodes go. The same view always gets the same picture.

const clipped = (text, length) => (text.length > length ? `${[...text].slice(0, length - 1).join("")}…` : text);

/** Places the nodes within a box of the given size. */
function arrange(view, width, height) {
  const { nodes } = view;
  const most = Math.max(1, ...nodes.map((node) => node.score));
  nodes.forEach((node) => {
    node.radius = (node.named ? 6 : 4) + (nodes.length > 150 ? 8 : 14) * Math.sqrt(node.score / most);
    node.text = clipped(node.label, 30);
    node.width = 6.6 * node.text.length;
  });
  const pairs = new Map(view.links.filter((link) => link.source !== link.target).map(
    ({ source, target }) => [[source.id, target.id].sort().join(), { source, target }],
  ));
  seed(nodes, [...pairs.values()]);
  settle(nodes, [...pairs.values()], width / height);
  stretch(nodes, width, height);
  if (nodes.length <= 150) separate(nodes, width, height);
  bend(view.links);
}

/** Starts each node near the one that it hangs from, which leaves few lines to uncross. */
function seed(nodes, pairs) {
  const near = new Map(nodes.map((node) => [node, []]));
  for (const { source, target } of pairs) {
    near.get(source).push(target);
    near.get(target).push(source);
  }
  const placed = new Set();
  const put = (node, x, y) => placed.add(Object.assign(node, { x, y, px: x, py: y, fixed: false }));
  let islands = 0;
  for (const start of nodes) {
    if (placed.has(start)) continue;
    const distance = 420 * Math.sqrt(islands), turn = 2.4 * islands++;
    put(start, distance * Math.cos(turn), distance * Math.sin(turn));
    const queue = [[start, 0, 2 * Math.PI]];
    for (const [node, heading, spread] of queue) {
      const children = near.get(node).filter((child) => !placed.has(child));
      children.forEach((child, place) => {
        const angle = heading + spread * ((place + 0.5) / children.length - 0.5) + 0.01;
        const reach = 90 + 14 * Math.min(near.get(child).length, 10);
        put(child, node.x + reach * Math.cos(angle), node.y + reach * Math.sin(angle));
        queue.push([child, angle, Math.PI]);
      });
    }
  }
}

function settle(nodes, pairs, aspect) {
  const force = d3.layout.force().nodes(nodes).links(pairs).size([0, 0]).gravity(0).theta(0.7)
    .charge((node) => -900 - 60 * Math.min(node.weight, 10))
    .linkDistance(({ source, target }) => 70 + 16 * Math.min(source.weight, target.weight, 8))
    .start();
  for (let step = 0; step < (nodes.length > 150 ? 120 : 280); step++) {
    const pull = 0.16 * force.alpha();
    for (const node of nodes) {
      node.x -= node.x * pull / aspect;
      node.y -= node.y * pull * aspect;
    }
    force.tick();
  }
  force.stop();
}

function stretch(nodes, width, height) {
  for (const [axis, size, margin] of [["x", width, 80], ["y", height, 62]]) {
    const [low, high] = d3.extent(nodes, (node) => node[axis]);
    const scale = Math.min(Math.max(size - 2 * margin, 50) / (high - low || 1), 1.8);
    for (const node of nodes) node[axis] = size / 2 + (node[axis] - (low + high) / 2) * scale;
  }
}

/** Nudges nodes apart until no label lies on another. */
function separate(nodes, width, height) {
  const half = (node) => Math.max(node.width / 2, node.radius) + 4;
  for (let round = 0; round < 80; round++) {
    nodes.forEach((a, place) => {
      for (const b of nodes.slice(place + 1)) {
        const [dx, dy] = [b.x - a.x, b.y - a.y];
        const across = half(a) + half(b) - Math.abs(dx), down = a.radius + b.radius + 20 - Math.abs(dy);
        if (across <= 0 || down <= 0) continue;
        const [axis, shift] = across < down ? ["x", across * Math.sign(dx || 1)] : ["y", down * Math.sign(dy || 1)];
        a[axis] -= shift / 3;
        b[axis] += shift / 3;
      }
      a.x = Math.max(half(a), Math.min(width - half(a), a.x));
      a.y = Math.max(a.radius + 42, Math.min(height - a.radius - 22, a.y));
    });
  }
}

/** Lines between the same two nodes bow apart. */
function bend(links) {
  const groups = d3.nest().key((link) => [link.source.id, link.target.id].sort().join()).entries(links);
  for (const { values } of groups) {
    values.forEach((link, place) => {
      link.bow = 44 * (place - (values.length - 1) / 2) * (link.source.id < link.target.id ? 1 : -1);
    });
  }
}
