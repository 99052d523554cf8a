// The picture. Zooming spreads the nodes but keeps the text's size, so more labels come to fit.

const styleOf = (link) => (link.conflict ? "conflict" : link.kind);

function captionOf(link) {
  const notes = [...link.claim.hedges, ...(link.claims.every((claim) => claim.ended) ? ["ended"] : [])];
  return clipped(link.words, 26) + (notes.length ? ` [${notes.join(", ")}]` : "") + (link.claims.length > 1 ? ` +${link.claims.length - 1}` : "");
}

class Drawing {
  /** `on` has the handlers `node`, `open`, `link` and `nothing`. */
  constructor(element, on) {
    this.svg = d3.select(element);
    this.on = on;
    this.picture = { nodes: [], links: [] };
    this.zoom = d3.behavior.zoom().scaleExtent([0.3, 20]).on("zoom", () => this.place());
    this.svg.call(this.zoom).on("dblclick.zoom", null).on("click", () => {
      if (d3.event.target === element && !d3.event.defaultPrevented) on.nothing();
    });
    this.svg.select("defs").selectAll("marker").data(["fact", "hedged", "inferred", "conflict"]).enter()
      .append("marker")
      .attr({ id: (style) => `arrow-${style}`, viewBox: "0 -4 9 8", refX: 7, orient: "auto" })
      .attr({ markerUnits: "userSpaceOnUse", markerWidth: 9, markerHeight: 8 })
      .append("path").attr("d", "M0,-4L9,0L0,4Z").style("fill", (style) => `var(--${style})`);
  }

  size() {
    const box = this.svg.node().getBoundingClientRect();
    return [box.width || 800, box.height || 600];
  }

  show(picture) {
    this.picture = picture;
    this.box = this.size();
    arrange(picture, ...this.box);
    this.zoom.scale(1).translate([0, 0]);
    this.svg.selectAll(".edge, .caption, .node").remove();
    this.addLinks(picture.links);
    this.addNodes(picture.nodes);
  }

  /** What changes without a new layout: the colours, and the lines that are marked as wrong. */
  paint(colourOf) {
    this.nodes.select("circle").attr("fill", colourOf);
    for (const selection of [this.edges, this.captions]) selection.classed("wrong", (link) => link.claims.every(isMarked));
  }

  /** Zooms about the middle. */
  magnify(factor) {
    const [least, most] = this.zoom.scaleExtent(), before = this.zoom.scale();
    const scale = Math.max(least, Math.min(most, before * factor));
    const corner = this.zoom.translate().map((at, axis) => this.box[axis] / 2 + (at - this.box[axis] / 2) * scale / before);
    this.look(scale, corner);
  }

  look(scale, corner) {
    this.zoom.scale(scale).translate(corner);
    this.place();
  }

  /** Pans to a node that is out of sight. */
  reveal(node) {
    if (node.at.every((at, axis) => at > 20 && at < this.box[axis] - 20)) return;
    this.look(this.zoom.scale(), this.zoom.translate().map((at, axis) => at + this.box[axis] / 2 - node.at[axis]));
  }

  addLinks(links) {
    links.forEach((link) => { link.caption = captionOf(link); });
    this.edges = this.svg.select("#edges").selectAll("g").data(links).enter().append("g")
      .attr("class", (link) => `edge ${link.kind} ${styleOf(link)}`)
      .attr({ role: "button", tabindex: -1 }).on("click", this.on.link);
    this.edges.append("path").attr("class", "reach");
    this.edges.append("path").attr("class", "line")
      .attr("stroke-width", (link) => 1.3 + Math.min(Math.log2(link.weight || 1), 3) / 2)
      .attr("marker-end", (link) => `url(#arrow-${styleOf(link)})`);
    this.edges.append("title").text((link) => `${link.source.label} ${link.caption} ${link.target.label}`);
    this.captions = this.svg.select("#captions").selectAll("text").data(links).enter().append("text")
      .attr("class", (link) => `caption ${styleOf(link)}`).text((link) => link.caption).on("click", this.on.link);
  }

  addNodes(nodes) {
    const drag = d3.behavior.drag()
      .on("dragstart", () => d3.event.sourceEvent.stopPropagation())
      .on("drag", (node) => {
        node.x += d3.event.dx / this.zoom.scale();
        node.y += d3.event.dy / this.zoom.scale();
        this.place();
      });
    this.nodes = this.svg.select("#nodes").selectAll("g").data(nodes).enter().append("g")
      .attr("class", (node) => `node${node.named ? (node.radius > 14 ? " major" : "") : " common"}`)
      .attr({ role: "button", tabindex: (_, place) => (place ? -1 : 0) })
      .on("click", (node) => d3.event.defaultPrevented || this.on.node(node))
      .on("dblclick", this.on.open)
      .call(drag);
    this.nodes.append("circle").attr("r", (node) => node.radius);
    this.nodes.append("text").attr("y", (node) => node.radius + 13)
      .selectAll("tspan").data((node) => node.lines).enter().append("tspan")
      .attr({ x: 0, dy: (_, row) => (row ? LINE_HEIGHT : 0) }).text((line, row) => (row ? ` ${line}` : line));
    this.nodes.append("title").text((node) => `${node.label} (${node.type})`);
  }

  /** Marks a node or a line. Around a node, the rest fades. */
  choose(chosen) {
    const own = (link) => link === chosen || link.source === chosen || link.target === chosen;
    const fades = this.picture.nodes.includes(chosen);
    const near = new Set([chosen, ...this.picture.links.filter(own).flatMap((link) => [link.source, link.target])]);
    this.own = own;
    this.fades = fades;
    this.nodes.classed({ chosen: (node) => node === chosen, dim: (node) => fades && !near.has(node) });
    for (const selection of [this.edges, this.captions]) {
      selection.classed({ chosen: (link) => link === chosen, dim: (link) => fades && !own(link) });
    }
    this.place();
  }

  place() {
    const [left, top] = this.zoom.translate(), scale = this.zoom.scale();
    for (const node of this.picture.nodes) node.at = [left + scale * node.x, top + scale * node.y];
    for (const link of this.picture.links) Object.assign(link, route(link));
    this.nodes.attr("transform", (node) => `translate(${node.at})`);
    this.edges.selectAll("path").attr("d", (link) => link.path);
    this.label();
  }

  /** Shows the labels that have room, the more important first. */
  label() {
    const { nodes, links } = this.picture;
    const taken = [];
    const claim = ([x, y], width, height) => {
      const free = taken.every(([a, b, w, h]) => 2 * Math.abs(x - a) > width + w || 2 * Math.abs(y - b) > height + h);
      return free && taken.push([x, y, width, height]) > 0;
    };
    if (nodes.length <= 150) for (const node of nodes) taken.push([...node.at, 2 * node.radius, 2 * node.radius]);
    const named = new Set(nodes.filter(({ at: [x, y], radius, width, height }) => claim([x, y + radius + 3 + height / 2], width, height - 1)));
    this.nodes.select("text").classed("crowded", (node) => !named.has(node));

    const roomy = links.length <= 90 * this.zoom.scale() ** 2 && !this.fades;
    const wanted = links.filter((link) => roomy || this.own(link));
    wanted.sort((a, b) => this.own(b) - this.own(a) || b.conflict - a.conflict || b.weight - a.weight);
    const fits = (at, width) => at[0] > width / 2 && at[0] < this.box[0] - width / 2 && claim(at, width, 13);
    const spots = new Map(wanted.map((link) => [link, link.spots.find((at) => fits(at, 5.8 * link.caption.length + 4))]));
    this.captions.classed("crowded", (link) => !spots.get(link))
      .attr("transform", (link) => `translate(${spots.get(link) ?? [0, 0]}) translate(0, 3.5)`);
  }
}

/** A line's curve from rim to rim, and the spots along it where its caption may go. */
function route({ source, target, bow }) {
  const [[x1, y1], [x2, y2]] = [source.at, target.at];
  if (source === target) {
    const [rim, rise] = [y1 - source.radius, 46 + Math.abs(bow)];
    return { path: `M${x1 - 4},${rim} c-30,${-rise} 38,${-rise} 8,-2`, spots: [[x1, rim - rise]] };
  }
  const length = Math.hypot(x2 - x1, y2 - y1) || 1;
  const middle = [(x1 + x2) / 2 - bow * (y2 - y1) / length, (y1 + y2) / 2 + bow * (x2 - x1) / length];
  const rim = ({ at: [x, y], radius }, gap) => {
    const share = (radius + gap) / (Math.hypot(middle[0] - x, middle[1] - y) || 1);
    return [x + (middle[0] - x) * share, y + (middle[1] - y) * share];
  };
  const [start, end] = [rim(source, 0), rim(target, 3)];
  const along = (t) => [0, 1].map((n) => (1 - t) ** 2 * start[n] + 2 * t * (1 - t) * middle[n] + t ** 2 * end[n]);
  const spots = [0.5, 0.62, 0.38, 0.72, 0.28].map(along);
  return { path: `M${start} Q${middle} ${end}`, spots: [...spots, ...spots.map(([x, y]) => [x, y - 9])] };
}
