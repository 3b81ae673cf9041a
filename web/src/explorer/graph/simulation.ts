import {
  forceCollide,
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
  type SimulationNodeDatum,
} from "d3-force";

import type { SceneEdge, SceneNode } from "./scene";
import type { LayoutName } from "./settings";

export interface Point {
  x: number;
  y: number;
}

/** A timeline's column for one year. Null is for all that has no year. */
export interface Band {
  year: number | null;
  left: number;
  right: number;
}

export interface Layout {
  points: Map<string, Point>;
  bands: Band[];
  settled: boolean;
}

export interface Task {
  name: LayoutName;
  nodes: SceneNode[];
  edges: SceneEdge[];
  /** The width of the space to fill, over its height. */
  aspect: number;
  /** An earlier layout, whose nodes stay where they are. */
  kept?: Layout;
}

type Body = SimulationNodeDatum & SceneNode & Point;

/** The room that a timeline gives a node, in square units. */
const roomPerNode = 3600;

/** Lays out a graph, yielding after each step a function that reads the layout so far. */
export function* simulate({ name, nodes, edges, aspect, kept }: Task): Generator<() => Layout> {
  const width = Math.sqrt(Math.max(nodes.length, 40) * roomPerNode * aspect);
  const bands = name === "timeline" ? bandsOf(nodes, width) : [];
  const bandOf = new Map(bands.map((band) => [band.year, band]));

  // d3 gives a start to each body whose place is NaN.
  const bodies = nodes.map((node): Body => {
    const point = kept && keptPoint(node, kept, bandOf.get(node.year));
    return { ...node, x: NaN, y: NaN, fx: point?.x, fy: point?.y };
  });
  startNearKeptNeighbours(bodies, edges);
  const simulation = forceSimulation(bodies).stop();

  const degrees = bodies.map(() => 0);
  for (const end of edges.flatMap((edge) => [edge.source, edge.target]))
    degrees[end] = (degrees[end] ?? 0) + 1;
  const pull = ({ source, target, kind }: SceneEdge) =>
    (kind === "PLACED_IN" ? 0.3 : 0.7) / Math.min(degrees[source] ?? 1, degrees[target] ?? 1);
  const links = edges.map((edge) => ({
    ...edge,
    pull: pull(edge) * (name === "timeline" ? 0.1 : 1),
  }));
  const large = bodies.length > 500;
  simulation
    .force(
      "link",
      forceLink<Body, (typeof links)[number]>(links)
        .distance(large ? 50 : 110)
        .strength((link) => link.pull),
    )
    .force(
      "charge",
      forceManyBody()
        .strength(name === "timeline" ? -120 : -320)
        .theta(large ? 1.2 : 0.9),
    )
    .force(
      "collide",
      forceCollide<Body>((body) => body.radius + 7),
    )
    .force(
      "x",
      forceX<Body>((body) => middleOf(bandOf.get(body.year))).strength(
        name === "timeline" ? 0.25 : 0.08 / aspect,
      ),
    )
    .force("y", forceY().strength(name === "timeline" ? 0.03 : 0.08 * aspect))
    .force("groups", (alpha) => gatherGroups(bodies, alpha * 0.12));

  const steps = bodies.every((body) => body.fx !== undefined) ? 1 : large ? 140 : 300;
  simulation.alphaDecay(1 - simulation.alphaMin() ** (1 / steps));
  for (let step = 1; step <= steps; step++) {
    simulation.tick();
    for (const body of bodies) keepWithin(body, bandOf.get(body.year), width / aspect);
    yield () => ({
      points: new Map(bodies.map(({ id, x, y }) => [id, { x, y }])),
      bands,
      settled: step === steps,
    });
  }
}

/** Gives each year that has papers a column, wider the more it has. */
function bandsOf(nodes: SceneNode[], width: number): Band[] {
  const counts = new Map<number | null, number>();
  for (const { year } of nodes) counts.set(year, (counts.get(year) ?? 0) + 1);
  const years = [...counts.keys()].sort((a, b) => (a ?? Infinity) - (b ?? Infinity));
  const share = (year: number | null) =>
    0.4 / years.length + (0.6 * (counts.get(year) ?? 0)) / nodes.length;

  let right = -width / 2;
  return years.map((year) => ({ year, left: right, right: (right += share(year) * width) }));
}

const middleOf = (band?: Band) => (band ? (band.left + band.right) / 2 : 0);

/** A node's earlier place. On a timeline that is its place within its year, which may have moved. */
function keptPoint(node: SceneNode, kept: Layout, band?: Band): Point | undefined {
  const point = kept.points.get(node.id);
  const old = kept.bands.find(({ year }) => year === node.year);
  if (!point || !band || !old) return point;
  const stretch = (band.right - band.left) / (old.right - old.left);
  return { x: band.left + (point.x - old.left) * stretch, y: point.y };
}

function startNearKeptNeighbours(bodies: Body[], edges: SceneEdge[]): void {
  const place = (index: number, neighbour?: Body) => {
    const body = bodies[index];
    if (!body || !Number.isNaN(body.x) || neighbour?.fx == null || neighbour.fy == null) return;
    body.x = neighbour.fx * 1.2 + 20 * Math.cos(index);
    body.y = neighbour.fy * 1.2 + 20 * Math.sin(index);
  };
  for (const { source, target } of edges) {
    place(source, bodies[target]);
    place(target, bodies[source]);
  }
}

/** Draws the papers of a direction towards each other. */
function gatherGroups(bodies: Body[], strength: number): void {
  const sums = new Map<string, Point & { count: number }>();
  for (const { group, x, y } of bodies) {
    if (!group) continue;
    const sum = sums.get(group.id) ?? { x: 0, y: 0, count: 0 };
    sums.set(group.id, { x: sum.x + x, y: sum.y + y, count: sum.count + 1 });
  }
  for (const body of bodies) {
    const sum = body.group && sums.get(body.group.id);
    if (!sum || sum.count > bodies.length / 2) continue;
    body.vx = (body.vx ?? 0) + (sum.x / sum.count - body.x) * strength;
    body.vy = (body.vy ?? 0) + (sum.y / sum.count - body.y) * strength;
  }
}

function keepWithin(body: Body, band: Band | undefined, height: number): void {
  if (!band || body.fx !== undefined) return;
  const margin = Math.min(body.radius + 2, (band.right - band.left) / 2);
  body.x = Math.min(Math.max(body.x, band.left + margin), band.right - margin);
  body.y = Math.min(Math.max(body.y, -height / 2), height / 2);
}
