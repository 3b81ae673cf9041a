import type { NodeKind, SizedFragment } from "#api";

export type Kind = "Paper" | "Direction" | "Note";

/** As much of a node as a link to it needs. */
export interface Named {
  __typename: Kind;
  id: string;
  title: string;
}

export const kinds: Record<NodeKind, Kind> = {
  PAPER: "Paper",
  DIRECTION: "Direction",
  NOTE: "Note",
};

/** Encodes an id as one part of a path. Its colon can stay, and reads better. */
export const encodeId = (id: string) => encodeURIComponent(id).replaceAll("%3A", ":");

export const hrefOf = (node: Omit<Named, "title">) =>
  `/${node.__typename.toLowerCase()}/${encodeId(node.id)}`;

export const idsOf = (nodes: { id: string }[]) => nodes.map((node) => node.id);

export const sizeOf = (direction: SizedFragment) => direction.papers.totalCount;

export const largestFirst = <D extends SizedFragment>(directions: D[]) =>
  directions.toSorted((a, b) => sizeOf(b) - sizeOf(a));
