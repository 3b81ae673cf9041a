import type { Survey } from "../survey";
import type { Contents } from "../tabs";
import directions from "./directions.graphql?raw";
import lineOfInquiry from "./line-of-inquiry.graphql?raw";
import loadAMap from "./load-a-map.graphql?raw";
import overview from "./overview.graphql?raw";
import pageRank from "./page-rank.graphql?raw";
import paperPage from "./paper-page.graphql?raw";
import paths from "./paths.graphql?raw";
import readingOrder from "./reading-order.graphql?raw";
import searchAndAsk from "./search-and-ask.graphql?raw";
import similar from "./similar.graphql?raw";
import subgraph from "./subgraph.graphql?raw";
import threeHops from "./three-hops.graphql?raw";
import whatAmIMissing from "./what-am-i-missing.graphql?raw";

/** Returns the examples that the surveyed map can answer, with its ids as their variables. */
export function examplesFor({
  empty,
  paper,
  walk,
  direction,
  line,
  chapter,
  text,
}: Survey): Contents[] {
  if (empty) return [example(loadAMap)];
  return [
    walk && example(threeHops, { paper: walk.from, follow: walk.follow }),
    walk && example(paths, { from: walk.from, to: walk.to, follow: walk.follow }),
    walk && example(subgraph, { around: [walk.from] }),
    paper && example(paperPage, { paper }),
    walk && example(similar, { paper: walk.from }),
    walk && example(readingOrder, { paper: walk.from }),
    text && example(searchAndAsk, { text }),
    walk && example(pageRank),
    direction && example(directions, { direction }),
    line && example(lineOfInquiry, { line }),
    walk && chapter && example(whatAmIMissing, { chapter, leastCitations: 2 }),
    example(overview),
  ].filter((tab) => typeof tab === "object");
}

function example(query: string, variables?: Record<string, unknown>): Contents {
  return {
    // The editor keeps only \n, and any difference would count as the user's edit.
    query: query.replaceAll("\r\n", "\n"),
    variables: variables ? JSON.stringify(variables, null, 2) : "",
  };
}
