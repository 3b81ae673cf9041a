import { forceCollide, forceSimulation, forceX, forceY } from "d3-force";
import { packEnclose, packSiblings } from "d3-hierarchy";

import type { AreasQuery, SizedFragment } from "#api";

import { palettes } from "../graph/palette";
import { sizeOf } from "../nodes";
import { useTheme } from "../theme";

export type Area = AreasQuery["areas"][number];

export interface Bubble {
  direction: SizedFragment;
  /** Its area's place in the list. */
  area: number;
  x: number;
  y: number;
  r: number;
}

export function useAreaColours(): (area: number) => string {
  const { groups, plain } = palettes[useTheme()];
  return (area) => groups[area % groups.length] ?? plain;
}

/** More than this could not be told apart. */
const mostBubbles = 150;

/** Packs directions into their areas, and those into a box. A circle's area follows its papers. */
export function packBubbles(areas: Area[], width: number, height: number) {
  // An area that is not divided stands for itself.
  const all = areas
    .flatMap((area, i) =>
      (area.directions.length > 0 ? area.directions : [area]).map((direction) => ({
        direction,
        area: i,
      })),
    )
    .sort((a, b) => sizeOf(b.direction) - sizeOf(a.direction));
  const shown = all
    .slice(0, mostBubbles)
    .map((one) => ({ ...one, r: Math.sqrt(Math.max(sizeOf(one.direction), 1)) }));
  const gap = (shown.reduce((sum, { r }) => sum + r, 0) / shown.length) * 0.08;

  const clusters = areas.flatMap((direction, area) => {
    const parts = packSiblings(
      shown.filter((one) => one.area === area).map((one) => ({ ...one, r: one.r + gap })),
    );
    return parts.length > 0
      ? [{ direction, area, parts, r: packEnclose(parts).r + gap, x: NaN, y: NaN }]
      : [];
  });
  // Each ring's name runs along its top, in a margin of about 14 pixels.
  const margin =
    (14 * Math.hypot(...clusters.map(({ r }) => r))) / (0.42 * Math.sqrt(width * height));
  const aspect = width / height;
  forceSimulation(clusters)
    .force(
      "collide",
      forceCollide<{ r: number; x: number; y: number }>(({ r }) => r + margin).iterations(6),
    )
    .force("x", forceX().strength(0.05 / aspect ** 2))
    .force("y", forceY().strength(0.05 * aspect ** 2))
    .stop()
    .tick(300);

  const [left, right] = extent(clusters.map(({ x, r }) => [x, r + margin]));
  const [top, bottom] = extent(clusters.map(({ y, r }) => [y, r + margin]));
  const scale = Math.min((width - 24) / (right - left), (height - 24) / (bottom - top));
  const place = (
    { direction, area }: Pick<Bubble, "direction" | "area">,
    x: number,
    y: number,
    r: number,
  ): Bubble => ({
    direction,
    area,
    x: width / 2 + (x - (left + right) / 2) * scale,
    y: height / 2 + (y - (top + bottom) / 2) * scale,
    r: r * scale,
  });
  return {
    rings: clusters
      .filter((c) => c.direction.directions.length > 0)
      .map((c) => place(c, c.x, c.y, c.r)),
    bubbles: clusters.flatMap((c) =>
      c.parts.map((part) => place(part, c.x + part.x, c.y + part.y, part.r - gap)),
    ),
    leftOut: all.length - shown.length,
  };
}

const extent = (spans: [centre: number, reach: number][]): [number, number] => [
  Math.min(...spans.map(([centre, reach]) => centre - reach)),
  Math.max(...spans.map(([centre, reach]) => centre + reach)),
];
