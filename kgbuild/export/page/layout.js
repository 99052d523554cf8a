// Where the nodes go. The same view always gets the same picture.

const LINE_HEIGHT = 13;
const CAPTION_ROOM = 85;

/** A long name gives way to its acronym. */
function shortName(node) {
  const acronym = node.label.length > 22 && node.aliases.find((alias) => /^\p{Lu}{2,}$/u.test(alias));
  return acronym || clipped(node.label, 36);
}

/** Breaks a label at the space nearest its middle, if it is longer than `length`. */
function wrapped(text, length) {
  const gaps = [...text.matchAll(/ /g)].map((gap) => gap.index);
  const [gap] = gaps.sort((a, b) => Math.abs(2 * a - text.length) - Math.abs(2 * b - text.length));
  return text.length > length && gap ? [text.slice(0, gap), text.slice(gap + 1)] : [text];
}

/** Places the nodes within a box of the given size. */
function arrange({ nodes, links, ends }, width, height) {
  const narrow = width < 500, upright = width < height || Boolean(ends && narrow);
  const most = Math.max(1, ...nodes.map((node) => node.score));
  for (const node of nodes) {
    node.radius = (nodes.length > 150 ? 3 : 5) + (nodes.length > 150 || narrow ? 10 : 16) * (node.score / most) ** 0.7;
    node.lines = wrapped(shortName(node), narrow ? 11 : 20);
    node.width = (node.radius > 14 ? 8 : 7) * Math.max(...node.lines.map((line) => line.length));
    node.height = LINE_HEIGHT * node.lines.length;
  }
  const groups = islands(nodes, links);
  for (const group of groups) spread(group, links, upright);
  if (ends) face(nodes, ends, upright ? "y" : "x");
  pack(groups, width / height);
  stretch(nodes, width, height);
  if (nodes.length <= 150) separate(nodes, links, width, height);
  bend(links);
}

/** Mirrors a path's picture if needed, so that it reads from its start to its goal. */
function face(nodes, [start, goal], axis) {
  if (start[axis] > goal[axis]) for (const node of nodes) node[axis] *= -1;
}

/** The connected groups of nodes, the largest first. */
function islands(nodes, links) {
  const group = new Map(nodes.map((node) => [node, [node]]));
  for (const { source, target } of links) {
    if (group.get(source) === group.get(target)) continue;
    const joined = [...group.get(source), ...group.get(target)];
    for (const node of joined) group.set(node, joined);
  }
  return [...new Set(group.values())].sort((a, b) => b.length - a.length);
}

/** Lays out one island, in units of about a line's length. */
function spread(nodes, links, upright) {
  const places = new Map(nodes.map((node, place) => [node, place]));
  const lines = links.filter(({ source, target }) => places.has(source) && source !== target)
    .map(({ source, target }) => [places.get(source), places.get(target)]);
  const terms = distances(nodes.length, lines);
  // A small island can afford several tries, and shows every needless crossing.
  const tries = d3.range(nodes.length <= 60 ? 8 : 1).map((seed) => (
    evened(lengthwise(relax(nodes.length, terms, generator(seed + 1)), upright))
  ));
  const costs = tries.map((points) => (tries.length > 1 ? tangles(points, lines) : 0));
  tries[costs.indexOf(Math.min(...costs))].forEach(([x, y], place) => Object.assign(nodes[place], { x, y }));
}

/** Opens the crowded middle, by moving each point part of the way to where its rank would put it. */
function evened(points) {
  for (const axis of points.length > 12 ? [0, 1] : []) {
    const [low, high] = d3.extent(points, (point) => point[axis]);
    [...points].sort((a, b) => a[axis] - b[axis]).forEach((point, rank) => {
      point[axis] = (point[axis] + low + (high - low) * rank / (points.length - 1)) / 2;
    });
  }
  return points;
}

/** Sets the islands side by side, in rows. */
function pack(groups, aspect) {
  const boxes = groups.map((nodes) => {
    const [[left, right], [top, bottom]] = ["x", "y"].map((axis) => d3.extent(nodes, (node) => node[axis]));
    return { nodes, left, top, width: right - left + 1.3, height: bottom - top + 0.8 };
  });
  const room = Math.max(boxes[0]?.width, Math.sqrt(aspect * d3.sum(boxes, (box) => box.width * box.height)));
  let [x, y, rowHeight] = [0, 0, 0];
  for (const box of boxes) {
    if (x > 0 && x + box.width > room + 0.5) [x, y, rowHeight] = [0, y + rowHeight, 0];
    for (const node of box.nodes) Object.assign(node, { x: x + node.x - box.left, y: y + node.y - box.top });
    x += box.width;
    rowHeight = Math.max(rowHeight, box.height);
  }
}

function generator(seed) {
  let state = seed * 7919;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** For each pair of nodes, the length of the way between them. */
function distances(count, lines) {
  const near = d3.range(count).map(() => new Set());
  for (const [a, b] of lines) {
    near[a].add(b);
    near[b].add(a);
  }
  // Lines between hubs are longer, to make room round them.
  const length = (a, b) => 0.5 + 0.1 * Math.sqrt(near[a].size + near[b].size) + 0.4 * Math.sqrt(Math.min(near[a].size, near[b].size));
  return d3.range(count).flatMap((start) => {
    const reached = new Map([[start, 0]]);
    for (const [node, way] of reached) {
      for (const next of near[node]) if (!reached.has(next)) reached.set(next, way + length(node, next));
    }
    return d3.range(start).map((other) => [start, other, reached.get(other)]);
  });
}

/** Stress layout: moves one pair at a time towards its distance, by ever smaller steps. */
function relax(count, terms, random) {
  const points = d3.range(count).map(() => [random() * 4 - 2, random() * 4 - 2]);
  const rounds = count > 150 ? 20 : 40;
  for (let round = 0; round < rounds; round++) {
    const step = 30 * 0.002 ** (round / rounds);
    for (let n = terms.length - 1; n >= 0; n--) {
      const pick = Math.floor(random() * (n + 1)), term = terms[pick];
      terms[pick] = terms[n];
      terms[n] = term;
      const p = points[term[0]], q = points[term[1]], way = term[2];
      const dx = p[0] - q[0], dy = p[1] - q[1], now = Math.sqrt(dx * dx + dy * dy) || 1e-6;
      const share = Math.min(step / (way * way), 1) * (now - way) / now / 2;
      p[0] -= dx * share;
      p[1] -= dy * share;
      q[0] += dx * share;
      q[1] += dy * share;
    }
  }
  return points;
}

/** Counts the lines that cross another, or that run through a node. */
function tangles(points, lines) {
  const side = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
  const gap = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  const ends = lines.map((line) => line.map((place) => points[place]));
  return d3.sum(ends, ([a, b]) => (
    ends.filter(([c, d]) => side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0).length
    + 4 * points.filter((p) => p !== a && p !== b && gap(a, p) + gap(p, b) < 1.03 * gap(a, b)).length
  ));
}

/** Turns the picture so that its long side lies along the window's. */
function lengthwise(points, upright) {
  const [mx, my] = [0, 1].map((axis) => d3.mean(points, (point) => point[axis]));
  const moment = (term) => d3.sum(points, ([x, y]) => term(x - mx, y - my));
  const angle = Math.atan2(moment((x, y) => 2 * x * y), moment((x, y) => x * x - y * y)) / 2 + (upright ? Math.PI / 2 : 0);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return points.map(([x, y]) => [x * cos + y * sin, y * cos - x * sin]);
}

function stretch(nodes, width, height) {
  for (const [axis, size, margin] of [["x", width, Math.min(80, width / 9)], ["y", height, Math.min(55, height / 12)]]) {
    const [low, high] = d3.extent(nodes, (node) => node[axis]);
    const scale = Math.min(Math.max(size - 2 * margin, 50) / (high - low || 1), 220);
    for (const node of nodes) node[axis] = size / 2 + (node[axis] - (low + high) / 2) * scale;
  }
}

/** Pushes the ends of a line apart until a caption fits between them. */
function lengthen({ source, target }, room) {
  const [dx, dy] = [target.x - source.x, target.y - source.y], length = Math.hypot(dx, dy) || 1;
  const share = Math.max(0, source.radius + target.radius + room - length) / length / 4;
  Object.assign(source, { x: source.x - dx * share, y: source.y - dy * share });
  Object.assign(target, { x: target.x + dx * share, y: target.y + dy * share });
}

/** Nudges nodes apart until no label lies on another. The last rounds serve the labels alone. */
function separate(nodes, links, width, height) {
  const half = (node) => Math.max(node.width / 2, node.radius) + 4;
  for (let round = 0; round < 160; round++) {
    if (round < 130 && nodes.length <= 60) for (const link of links) lengthen(link, CAPTION_ROOM);
    nodes.forEach((a, place) => {
      for (const b of nodes.slice(place + 1)) {
        const [dx, dy] = [b.x - a.x, b.y - a.y];
        const across = half(a) + half(b) - Math.abs(dx), down = a.radius + b.radius + 12 + (dy > 0 ? a : b).height - Math.abs(dy);
        if (across <= 0 || down <= 0) continue;
        const [axis, shift] = across < down ? ["x", across * Math.sign(dx || 1)] : ["y", down * Math.sign(dy || 1)];
        a[axis] -= shift / 3;
        b[axis] += shift / 3;
      }
      a.x = Math.max(half(a), Math.min(width - half(a), a.x));
      a.y = Math.max(a.radius + 8, Math.min(height - a.radius - a.height - 9, a.y));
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
