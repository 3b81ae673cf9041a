import { type NodeKind, SearchDocument } from "#api";

import { useData } from "../client";
import { GraphPane } from "../graph/GraphPane";
import { kinds } from "../nodes";
import { Switch } from "../parts/Controls";
import { Highlighted, type Hit, hitFacts } from "../parts/hits";
import { Glyph, NodeLink } from "../parts/Rows";
import { Empty, Loaded } from "../parts/States";
import { address, oneOf, setParameters, useParameters } from "../router";
import { Page } from "../shell/Page";

const choices: Record<NodeKind | "", string> = {
  "": "All",
  PAPER: "Papers",
  DIRECTION: "Directions",
  NOTE: "Notes",
};
const mostHits = 50;

export function SearchView() {
  const parameters = useParameters();
  const query = parameters.get("q")?.trim() ?? "";
  const kind = oneOf(parameters.get("kind"), kinds);
  const result = useData(
    SearchDocument,
    query !== "" && { query, kinds: kind && [kind], first: mostHits },
    { keepLast: true },
  );
  const hits = result.data?.search?.hits ?? [];

  return (
    <Page
      title={query || "Search"}
      beside={hits.length > 0 && <GraphPane around={hits.map((hit) => hit.node.id)} hops={0} />}
    >
      <p className="eyebrow">Search</p>
      <h1 className="clamped">{query || "Type in the box above"}</h1>
      <div className="actions">
        <Switch
          label="Kind"
          value={kind ?? ""}
          choices={choices}
          onChange={(kind) => setParameters({ kind })}
        />
        <a className="button" href={address("/ask", { q: query })}>
          Ask it as a question
        </a>
      </div>
      {query && <Loaded result={result}>{() => <HitList hits={hits} />}</Loaded>}
    </Page>
  );
}

function HitList({ hits }: { hits: Hit[] }) {
  if (hits.length === 0) return <Empty>Nothing in the map matches.</Empty>;
  return (
    <>
      <ol className="rows">
        {hits.map((hit) => (
          <li key={hit.node.id}>
            <Glyph kind={hit.node.__typename} />
            <div>
              <NodeLink node={hit.node}>
                <Highlighted text={hit.node.title} words={hit.matches} />
              </NodeLink>
              <p className="facts">{hitFacts(hit)}</p>
              {hit.snippet && (
                <p className="gist">
                  <Highlighted text={hit.snippet} words={hit.matches} />
                </p>
              )}
            </div>
          </li>
        ))}
      </ol>
      {hits.length === mostHits && <p className="hint">These are the best {mostHits} matches.</p>}
    </>
  );
}
