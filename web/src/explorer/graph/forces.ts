import { forceLink, forceX, forceY, type SimulationNodeDatum } from "d3-force";

import type { SceneEdge, SceneNode } from "./scene";
import type { LayoutName } from "./settings";
import type { Point } from "./simulation";

export type Body = SimulationNodeDatum & SceneNode & Point;

/** Edges as springs, weaker between nodes that have many. */
export function springs(edges: SceneEdge[], strength: number) {
  const degrees: number[] = [];
  for (const { source, target } of edges) {
    for (const end of [source, target]) degrees[end] = (degrees[end] ?? 0) + 1;
  }
  const links = edges.map(({ source, target, kind }) => ({
    source,
    target,
    pull: (kind === "PLACED_IN" ? 0.4 : 1) / Math.min(degrees[source] ?? 1, degrees[target] ?? 1),
  }));
  return forceLink<Body, (typeof links)[number]>(links).strength((link) => link.pull * strength);
}

/** Puts trails in their order: several from left to right, one downwards, and on a timeline upwards. */
export function alongTrails(name: LayoutName, bodies: Body[]) {
  const steps = bodies.flatMap((body) => body.step ?? []);
  const place = (stride: number) => (body: Body) => (body.step ?? 0) * stride;
  const strength = (body: Body) => (body.step === undefined ? 0 : 1);
  if (name === "timeline") return forceY(place(60)).strength(strength);
  const branches = new Set(steps).size < steps.length;
  return branches ? forceX(place(170)).strength(strength) : forceY(place(-100)).strength(strength);
}

/** Draws the papers of a direction towards each other. */
export function gatherGroups(bodies: Body[], strength: number): void {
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
