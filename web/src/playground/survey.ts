import { send } from "../api";

const timeLimitMs = 8000;

type Follow = "REFERENCES" | "CITED_BY" | "BOTH";

/** A walk along citations that is known to lead somewhere. */
interface Walk {
  from: string;
  to: string;
  follow: Follow;
  hops: number;
}

/** What the map has to show. An id is absent where it has nothing suitable. */
export interface Survey {
  empty: boolean;
  paper?: string;
  walk?: Walk;
  direction?: string;
  line?: string;
  /** A note that draws on many papers. */
  chapter?: string;
  /** A title that is worth searching for. */
  text?: string;
}

interface Titled {
  id: string;
  title: string;
}

interface Counted {
  totalCount: number;
}

interface Candidate {
  id: string;
  references: Counted;
  citedBy: Counted;
}

/** A direction or a note. */
interface Sized {
  id: string;
  papers: Counted;
}

/** Gives up on any error: the playground must open even when the API is in trouble. */
type Ask = <Data>(query: string, variables?: Record<string, unknown>) => Promise<Data | undefined>;

/** Asks the API for ids that make the examples worth running on this map. */
export async function surveyMap(): Promise<Survey> {
  // This may ask for a token, and the time that it takes to type one must not count.
  await send({ query: "{ access }" }).catch(() => undefined);
  const signal = AbortSignal.timeout(timeLimitMs);
  const ask: Ask = async <Data>(query: string, variables?: Record<string, unknown>) => {
    const reply = await send<Data>({ query, variables }, { signal }).catch(() => undefined);
    return reply?.errors ? undefined : (reply?.data ?? undefined);
  };

  const map = await ask<{
    stats: { papers: number; notes: number; cites: number };
    lines: { nodes: Titled[] };
    notes: { nodes: Titled[] };
    papers: { nodes: Titled[] };
    chapters: { nodes: Sized[] };
  }>(`{
    stats { papers notes cites }
    lines: notes(kind: LINE, first: 1) { nodes { id title } }
    notes(kind: NOTE, first: 1) { nodes { id title } }
    papers(first: 20) { nodes { id title } }
    chapters: notes(first: 200) { nodes { id papers(first: 1) { totalCount } } }
  }`);
  if (!map) return { empty: false };

  const hasCitations = map.stats.cites > 0;
  const [paper, direction] = await Promise.all([findPaper(ask, hasCitations), findDirection(ask)]);
  return {
    empty: map.stats.papers + map.stats.notes === 0,
    paper,
    walk: paper && hasCitations ? await findWalk(ask, paper) : undefined,
    direction,
    line: map.lines.nodes[0]?.id,
    chapter: largest(map.chapters.nodes.filter((note) => note.papers.totalCount > 0)),
    // A paper without a title is shown under its id.
    text: [...map.notes.nodes, ...map.papers.nodes].find((node) => node.title !== node.id)?.title,
  };
}

/** Prefers a much-cited paper with citations both ways. */
async function findPaper(ask: Ask, hasCitations: boolean): Promise<string | undefined> {
  const leading = async (order: string) => {
    const data = await ask<{ papers: { nodes: Candidate[] } }>(
      `query ($order: PaperOrder) {
        papers(orderBy: $order, first: 20) {
          nodes { id references(first: 1) { totalCount } citedBy(first: 1) { totalCount } }
        }
      }`,
      { order },
    );
    return data?.papers.nodes ?? [];
  };
  const ways = (paper: Candidate) =>
    Math.sign(paper.references.totalCount) + Math.sign(paper.citedBy.totalCount);

  const [best] = (await leading("MOST_CITED")).toSorted((a, b) => ways(b) - ways(a));
  if (best && ways(best) === 0 && hasCitations) {
    // These counts were only reported. PageRank costs more, but follows loaded citations.
    return ((await leading("PAGE_RANK"))[0] ?? best).id;
  }
  return best?.id;
}

/** Finds the first way of following citations that goes three hops, or else the deepest. */
async function findWalk(ask: Ask, from: string): Promise<Walk | undefined> {
  let deepest: Walk | undefined;
  for (const follow of ["REFERENCES", "CITED_BY", "BOTH"] as const) {
    const data = await ask<{
      reach: { countByHop: number[]; edges: { hops: number; node: { id: string } }[] };
    }>(
      `query ($from: ID!, $follow: Follow) {
        reach(from: [$from], follow: $follow, maxHops: 3, first: 500) { countByHop edges { hops node { id } } }
      }`,
      { from, follow },
    );
    if (!data) break;
    const hops = data.reach.countByHop.filter((count) => count > 0).length;
    const [farthest] = data.reach.edges.toSorted((a, b) => b.hops - a.hops);
    if (farthest && hops > (deepest?.hops ?? 0))
      deepest = { from, to: farthest.node.id, follow, hops };
    if (hops === 3) break;
  }
  return deepest;
}

/** Finds the direction with the most papers. An undivided area counts as one. */
async function findDirection(ask: Ask): Promise<string | undefined> {
  const data = await ask<{ areas: (Sized & { directions: Sized[] })[] }>(
    `{ areas { ...size directions { ...size } } }
    fragment size on Direction { id papers(first: 1) { totalCount } }`,
  );
  return largest(
    data?.areas.flatMap((area) => (area.directions.length > 0 ? area.directions : [area])) ?? [],
  );
}

const largest = (all: Sized[]) =>
  all.toSorted((a, b) => b.papers.totalCount - a.papers.totalCount)[0]?.id;
