import { forceCollide, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";

import { alongTrails, type Body, gatherGroups, springs } from "./forces";
import type { SceneEdge, SceneNode } from "./scene";
import type { LayoutName } from "./settings";
import { type Band, bandsOf, spreadOver, within } from "./timeline";

export interface Point {
  x: number;
  y: number;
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

/** The room that a timeline gives a node, in square units. */
const roomPerNode = 3600;

/** Lays out a graph, yielding after each step a function that reads the layout so far. */
export function* simulate({ name, nodes, edges, aspect, kept }: Task): Generator<() => Layout> {
  const width = Math.sqrt(Math.max(nodes.length, 40) * roomPerNode * aspect);
  const bands = name === "timeline" ? bandsOf(nodes, width) : [];
  const bandOf = new Map(bands.map((band) => [band.year, band]));

  const wantedX = spreadOver(bands, nodes);

  // d3 gives a start to each body whose place is NaN.
  const bodies = nodes.map((node): Body => {
    const point = kept && keptPoint(node, kept, bandOf.get(node.year));
    return { ...node, x: NaN, y: NaN, fx: point?.x, fy: point?.y };
  });
  startNearKeptNeighbours(bodies, edges);

  const large = bodies.length > 500;
  const strength = {
    force: { links: 0.7, charge: -320, x: 0.08 / aspect, y: 0.08 * aspect },
    timeline: { links: 0.07, charge: -120, x: 0.25, y: 0.05 },
  }[name];
  const simulation = forceSimulation(bodies)
    .force("links", springs(edges, strength.links).distance(large ? 50 : 110))
    .force(
      "charge",
      forceManyBody()
        .strength(strength.charge)
        .theta(large ? 1.2 : 0.9),
    )
    .force(
      "collide",
      forceCollide<Body>((body) => body.radius + 7),
    )
    .force("x", forceX<Body>((body) => wantedX.get(body.id) ?? 0).strength(strength.x))
    .force("y", forceY().strength(strength.y))
    .force("trails", alongTrails(name, bodies))
    .force("groups", (alpha) => gatherGroups(bodies, alpha * 0.12))
    .stop();

  const steps = bodies.every((body) => body.fx !== undefined) ? 1 : large ? 140 : 300;
  simulation.alphaDecay(1 - simulation.alphaMin() ** (1 / steps));
  for (let step = 1; step <= steps; step++) {
    simulation.tick();
    for (const body of bodies)
      if (body.fx === undefined) body.x = within(bandOf.get(body.year), body.x, body.radius + 2);
    yield () => ({
      points: pointsOf(
        bodies,
        kept ? { x: 1, y: 1 } : stretchTo(aspect, bodies, bands.length > 0 ? width : undefined),
      ),
      bands,
      settled: step === steps,
    });
  }
}

const pointsOf = (bodies: Body[], stretch: Point) =>
  new Map(bodies.map(({ id, x, y }) => [id, { x: x * stretch.x, y: y * stretch.y }]));

/** The factors that bring a layout nearer to an aspect. A timeline's width is fixed. */
function stretchTo(aspect: number, bodies: Body[], fixedWidth?: number): Point {
  const span = (values: number[]) => Math.max(Math.max(...values) - Math.min(...values), 1);
  const height = span(bodies.map((body) => body.y));
  if (fixedWidth) return { x: 1, y: Math.min(fixedWidth / aspect / height, 2) };
  const wanted = (aspect * height) / span(bodies.map((body) => body.x));
  return { x: Math.min(Math.max(wanted, 1), 1.3), y: Math.min(Math.max(1 / wanted, 1), 1.3) };
}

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
