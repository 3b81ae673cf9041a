import type { Theme } from "../theme";
import type { SceneNode } from "./scene";
import type { Colouring } from "./settings";

/** WebGL and a saved picture cannot read the style sheet, so the graph's colours are here. */
export const palettes = {
  light: {
    background: "#f7f6f2",
    ink: "#22262a",
    muted: "#666c72",
    line: "#e3e1da",
    edge: "#5c6670",
    plain: "#b0b4b8",
    note: "#3c4248",
    groups: [
      "#2a8a76",
      "#dd8a2e",
      "#4c7fc9",
      "#c95a6e",
      "#8b6cc1",
      "#8aa33a",
      "#3eafcb",
      "#a8744f",
    ],
    years: ["#e6c766", "#7dbb82", "#2f9093", "#2f4f8f"],
  },
  dark: {
    background: "#14171a",
    ink: "#e4e6e8",
    muted: "#9aa1a8",
    line: "#272c31",
    edge: "#a3adb8",
    plain: "#5d656d",
    note: "#d5d9dd",
    groups: [
      "#45b39c",
      "#e8a254",
      "#74a2e6",
      "#e07f90",
      "#ab91dd",
      "#a9c25a",
      "#62c8e0",
      "#c4946f",
    ],
    years: ["#5566ad", "#3a9aa0", "#86c68a", "#f0d878"],
  },
} satisfies Record<Theme, unknown>;

export type Palette = (typeof palettes)[Theme];

export interface Colours {
  by: Colouring;
  /** Each node's colour. */
  ofNodes: string[];
  legend: { label: string; colour: string; id?: string }[];
}

export function colourNodes(
  nodes: SceneNode[],
  wanted: Colouring | undefined,
  palette: Palette,
): Colours {
  const papers = nodes.filter((node) => node.__typename === "Paper");
  const groups = papers.flatMap((paper) => paper.group?.id ?? []);
  const directionsTell = groups.length >= papers.length / 2 && new Set(groups).size > 1;
  const by = wanted ?? (directionsTell ? "direction" : "year");

  const { legend, colourOf, rest } =
    by === "year" ? byYear(papers, palette) : byDirection(papers, palette);
  if (papers.some((paper) => !colourOf(paper))) legend.push({ label: rest, colour: palette.plain });
  const ofNodes = nodes.map(
    (node) => colourOf(node) ?? (node.__typename === "Paper" ? palette.plain : palette.note),
  );
  return { by, ofNodes, legend };
}

interface Scale {
  legend: Colours["legend"];
  colourOf: (node: SceneNode) => string | undefined;
  /** The label of the papers that get no colour. */
  rest: string;
}

function byDirection(papers: SceneNode[], palette: Palette): Scale {
  const groups = new Map<string, { id: string; label: string; size: number }>();
  for (const { group } of papers) {
    if (group)
      groups.set(group.id, {
        id: group.id,
        label: group.title,
        size: (groups.get(group.id)?.size ?? 0) + 1,
      });
  }
  const largest = [...groups.values()].sort((a, b) => b.size - a.size);
  const legend = palette.groups.flatMap((colour, i) =>
    largest[i] ? { ...largest[i], colour } : [],
  );
  const colours = new Map(legend.map(({ id, colour }) => [id, colour]));
  return {
    legend,
    colourOf: (node) => node.group && colours.get(node.group.id),
    rest: largest.length > legend.length ? "Other or none" : "In no direction",
  };
}

/** Years are spaced by rank, so that one old paper does not press the rest into one colour. */
function byYear(papers: SceneNode[], palette: Palette): Scale {
  const mostInLegend = 7;
  const years = [...new Set(papers.flatMap((paper) => paper.year ?? []))].sort((a, b) => a - b);
  const steps = years.map((year, i) => ({
    year,
    label: String(year),
    colour: along(palette.years, years.length > 1 ? i / (years.length - 1) : 2 / 3),
  }));
  const colours = new Map<number | null, string>(steps.map(({ year, colour }) => [year, colour]));
  const stride = Math.ceil(years.length / mostInLegend);
  return {
    legend: steps.filter((_, i) => i % stride === 0 || i === steps.length - 1),
    colourOf: (node) => colours.get(node.year),
    rest: "Undated",
  };
}

export const channels = (hex: string) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));

/** The colour at a point, from 0 to 1, of a gradient. */
function along(stops: string[], point: number): string {
  const place = point * (stops.length - 1);
  const [from = [], to = []] = [Math.floor(place), Math.ceil(place)].map((i) =>
    channels(stops[i] ?? ""),
  );
  const mixed = from.map((value, i) => Math.round(value + ((to[i] ?? 0) - value) * (place % 1)));
  return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

/** The more edges there are, the fainter each is. */
export const edgeOpacity = (edges: number) => Math.max(0.03, Math.min(0.4, 3.3 / Math.sqrt(edges)));
