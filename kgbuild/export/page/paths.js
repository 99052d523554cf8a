// Finds the best routes between two entities. A route is a list of steps: `from`, `to` and `edges`.

const MOST_ROUTES = 3;
// A long chain of facts beats a short one of rumours, and sharing a country says little.
const COSTS = { fact: 2, inferred: 9, hedged: 20, denied: 60, throughPlace: 3 };

const costOf = ({ claim }) => (claim.hedges.includes("negated") ? COSTS.denied : COSTS[claim.kind]);

/** For each node, its step to each neighbour, whichever way their edges run. */
function stepsAlong(edges) {
  const steps = new Map();
  for (const edge of edges) {
    for (const [from, to] of [[edge.source, edge.target], [edge.target, edge.source]]) {
      const own = steps.get(from) ?? steps.set(from, new Map()).get(from);
      const step = own.get(to) ?? own.set(to, { from, to, edges: [], cost: Infinity }).get(to);
      step.edges.push(edge);
      step.cost = Math.min(step.cost, costOf(edge) + (to.type === "PLACE" ? COSTS.throughPlace : 0));
    }
  }
  return steps;
}

/** Dijkstra's search, with one bucket for each whole cost. Only named entities lead further. */
function cheapestRoute(steps, start, goal, barred) {
  const reached = new Map(), buckets = [[{ to: start }]];
  for (let cost = 0; cost < buckets.length && !reached.has(goal); cost++) {
    for (const step of buckets[cost] ?? []) {
      if (reached.has(step.to)) continue;
      reached.set(step.to, step);
      for (const next of steps.get(step.to)?.values() ?? []) {
        if (next !== barred && (next.to.named || next.to === goal)) (buckets[cost + next.cost] ??= []).push(next);
      }
    }
  }
  const route = [];
  for (let step = reached.get(goal); step?.from; step = reached.get(step.from)) route.unshift(step);
  return route;
}

/** The best route, then the best detours round each of its steps that are not much longer. */
function findRoutes(edges, start, goal) {
  const steps = stepsAlong(edges);
  const best = cheapestRoute(steps, start, goal);
  const routes = [best, ...best.map((step) => cheapestRoute(steps, start, goal, step))];
  const distinct = new Map(routes.map((route) => [route.map((step) => step.to.id).join(), route]));
  const cost = (route) => d3.sum(route, (step) => step.cost);
  return [...distinct.values()].filter((route) => route.length && route.length <= best.length + 2)
    .sort((a, b) => cost(a) - cost(b)).slice(0, MOST_ROUTES);
}

const claimsAlong = (steps) => [...new Set(steps.flatMap((step) => step.edges.map((edge) => edge.claim)))];
