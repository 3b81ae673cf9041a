import { keepPreviousData, useQuery } from "@tanstack/react-query";

import { type EdgeKind, GraphDocument, type GraphQuery, type GraphQueryVariables } from "#api";

import { request } from "../client";
import { kinds, type Named } from "../nodes";
import type { Settings, Subject } from "./settings";

export interface SceneNode extends Named {
  year: number | null;
  citations: number;
  /** The direction that colours it. */
  group?: { id: string; title: string };
  isCentre: boolean;
  /** Its place on a trail, counted from the middle. */
  step?: number;
  radius: number;
}

/** Its ends are places in the list of nodes. */
export interface SceneEdge {
  kind: EdgeKind;
  source: number;
  target: number;
  onTrail: boolean;
}

export interface Scene {
  nodes: SceneNode[];
  edges: SceneEdge[];
  truncated: boolean;
  /** The same for scenes that differ only by what was expanded. */
  origin: string;
  /** What `GraphDocument` takes to give this scene. */
  variables: GraphQueryVariables;
}

type Subgraph = NonNullable<GraphQuery["subgraph"]>;

/** The most neighbours that expanding a node brings. */
export const expansionSize = 40;

export function useScene(subject: Subject, settings: Settings) {
  const { hops, follow, edgeKinds, yearFrom, yearTo, maxNodes, expanded } = settings;
  const filter = (yearFrom ?? yearTo) === undefined ? undefined : { yearFrom, yearTo };
  const variables = { around: subject.around, hops, follow, edgeKinds, filter, maxNodes };
  const centre = subject.centre ?? (subject.around.length <= 2 ? subject.around : []);
  const emphasis = { centre, trails: subject.trails ?? [] };
  return useQuery({
    queryKey: ["scene", variables, expanded, emphasis],
    queryFn: ({ signal }) => loadScene(variables, expanded, emphasis, signal),
    placeholderData: keepPreviousData,
    // Comparing tens of thousands of edges costs more than it saves; the layout is kept anyway.
    structuralSharing: false,
    refetchOnWindowFocus: false,
  });
}

async function loadScene(
  base: GraphQueryVariables,
  expanded: string[],
  { centre, trails }: { centre: string[]; trails: string[][] },
  signal: AbortSignal,
): Promise<Scene> {
  const load = async (variables: GraphQueryVariables) => {
    const { subgraph } = await request(GraphDocument, variables, { signal });
    if (!subgraph) throw new Error("the server sent no subgraph");
    return subgraph;
  };
  const [first, ...additions] = await Promise.all([
    load(base),
    ...expanded.map((id) => load({ ...base, around: [id], hops: 1, maxNodes: expansionSize + 1 })),
  ]);
  const parts = [first, ...additions];

  // Only a query for all the nodes gives the edges between the parts.
  const around = [...new Set(parts.flatMap((part) => part.compact.ids))];
  const variables =
    additions.length > 0
      ? { around, hops: 0, edgeKinds: base.edgeKinds, maxNodes: around.length }
      : base;
  const whole = additions.length > 0 ? await load(variables) : first;
  return {
    nodes: nodesOf(whole, new Set(centre), trails),
    edges: edgesOf(whole, trails),
    truncated: parts.some((part) => part.truncated),
    origin: JSON.stringify(base),
    variables,
  };
}

function edgesOf({ compact }: Subgraph, trails: string[][]): SceneEdge[] {
  const pair = (a: number, b: number) => Math.min(a, b) * compact.ids.length + Math.max(a, b);
  const steps = new Set(
    trails.flatMap((trail) => {
      const places = trail.map((id) => compact.ids.indexOf(id));
      return places.slice(1).map((place, i) => pair(place, places[i] ?? place));
    }),
  );
  return compact.edges.flatMap(({ kind, sources, targets }) =>
    sources.map((source, i) => {
      const target = targets[i] ?? source;
      return { kind, source, target, onTrail: steps.has(pair(source, target)) };
    }),
  );
}

function nodesOf(
  { compact, nodes }: Subgraph,
  centre: Set<string>,
  trails: string[][],
): SceneNode[] {
  const steps = new Map(
    trails.flatMap((trail) => trail.map((id, i) => [id, i - (trail.length - 1) / 2] as const)),
  );
  const placements = nodes.map((node) => (node.__typename === "Paper" ? node.directions : []));
  // Stated and discovered directions are two ways to divide the papers: take the fuller.
  const placed = (discovered: boolean) =>
    placements.filter((all) => all.some((one) => one.discovered === discovered)).length;
  const useDiscovered = placed(true) > 1.5 * placed(false);
  const mostCited = Math.max(10, ...compact.citationCounts);

  return compact.ids.map((id, i) => {
    const kind = kinds[compact.kinds[i] ?? "PAPER"];
    const title = compact.titles[i] ?? id;
    const citations = compact.citationCounts[i] ?? 0;
    const radius = { Paper: 5 + 14 * Math.sqrt(citations / mostCited), Direction: 13, Note: 10 }[
      kind
    ];
    return {
      __typename: kind,
      id,
      title,
      year: compact.years[i] ?? null,
      citations,
      group:
        kind === "Direction"
          ? { id, title }
          : placements[i]?.find((one) => one.discovered === useDiscovered),
      isCentre: centre.has(id),
      step: steps.get(id),
      radius,
    };
  });
}
