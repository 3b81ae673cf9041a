import type { EdgeKind, Follow } from "#api";

import { oneOf, useParameters } from "../router";

export const follows: Record<Follow, string> = {
  BOTH: "Both ways",
  REFERENCES: "References",
  CITED_BY: "Cited by",
};
export const edgeKinds: Record<EdgeKind, string> = {
  CITES: "Citations",
  DRAWS_ON: "Notes drawing on",
  PLACED_IN: "Papers in directions",
  PART_OF: "Directions in areas",
};
export const layouts = { force: "Force", timeline: "Timeline" };
export const colourings = { direction: "Colour by direction", year: "Colour by year" };

export type LayoutName = keyof typeof layouts;
export type Colouring = keyof typeof colourings;

/** What a view wants drawn, until the address says otherwise. */
export interface Subject {
  around: string[];
  hops: number;

  /** The nodes to set off. Those of `around`, if there are only one or two. */
  centre?: string[];
  /** Chains of papers whose citations to set off. */
  trails?: string[][];
  layout?: LayoutName;
}

export type Settings = ReturnType<typeof useSettings>;

/** Reads the graph's controls from the address. */
export function useSettings(subject: Subject) {
  const parameters = useParameters();
  const whole = (name: string) => {
    const text = parameters.get(name) ?? "";
    return /^\d{1,6}$/.test(text) ? Number(text) : undefined;
  };
  const hidden = parameters.getAll("hide");
  return {
    hops: whole("hops") ?? subject.hops,
    follow: oneOf(parameters.get("follow"), follows) ?? "BOTH",
    yearFrom: whole("since"),
    yearTo: whole("until"),
    edgeKinds: (Object.keys(edgeKinds) as EdgeKind[]).filter((kind) => !hidden.includes(kind)),
    hidden,
    maxNodes: whole("max") ?? 100,
    expanded: parameters.getAll("expand"),
    layout: oneOf(parameters.get("layout"), layouts) ?? subject.layout ?? "force",
    /** Undefined leaves the choice to the data. */
    colouring: oneOf(parameters.get("colour"), colourings),
    showList: parameters.has("list"),
  };
}

/** A node with hardly any neighbours is drawn with theirs too. */
export const hopsToFill = (neighbours: number) => (neighbours < 4 ? 2 : 1);
