// GraphiQL shows its default tabs only on a first visit. The examples must follow
// the map, so this rewrites the tabs that it has stored before it reads them.

const storageKeys = {
  tabs: "graphiql:tabState",
  activeQuery: "graphiql:query",
  activeVariables: "graphiql:variables",
  activeOperation: "graphiql:operationName",
};

export interface Contents {
  query: string | null;
  variables: string | null;
}

interface Tab extends Contents {
  id: string;
  title: string;
  headers: string | null;
  operationName: string | null;
  response: string | null;
}

interface TabState {
  tabs: Tab[];
  activeTabIndex: number;
}

/** Arranges for GraphiQL to open these examples, then the user's own tabs, then a linked one. */
export function openTabs(examples: Contents[], linked?: Contents): void {
  const stored = readState();
  const fresh = examples.map((example) => newTab(example, exampleId(example)));
  const own = stored.tabs.filter((tab) => tab.id !== exampleId(tab));
  const wanted = linked ? newTab(linked, "") : stored.tabs[stored.activeTabIndex];
  if (linked && wanted) own.push(wanted);

  const tabs = [...fresh];
  for (const tab of own) {
    if (tab.query?.trim() && !tabs.some((other) => sameContents(tab, other))) {
      tabs.push({ ...tab, id: `own:${String(tabs.length)}` });
    }
  }
  writeState({ tabs, activeTabIndex: closestIndex(tabs, wanted) });
}

/** An id outlives edits, so a tab is an untouched example while its id spells its contents. */
function exampleId({ query, variables }: Contents): string {
  return JSON.stringify([query, variables ?? ""]);
}

function sameContents(a: Contents, b: Contents): boolean {
  return exampleId(a) === exampleId(b);
}

function newTab(contents: Contents, id: string): Tab {
  const operationName = contents.query?.match(/^(?:query|mutation)\s+(\w+)/m)?.[1] ?? null;
  return {
    ...contents,
    id,
    title: operationName ?? "<untitled>",
    operationName,
    headers: null,
    response: null,
  };
}

function closestIndex(tabs: Tab[], wanted: Tab | undefined): number {
  if (!wanted) return 0;
  const same = tabs.findIndex((tab) => sameContents(tab, wanted));
  const namesake = tabs.findIndex((tab) => tab.title === wanted.title);
  return same >= 0 ? same : Math.max(namesake, 0);
}

function readState(): TabState {
  try {
    const state = JSON.parse(localStorage.getItem(storageKeys.tabs) ?? "") as TabState;
    if (Array.isArray(state.tabs)) return state;
  } catch {
    // Nothing usable is stored.
  }
  return { tabs: [], activeTabIndex: 0 };
}

function writeState(state: TabState): void {
  const active = state.tabs[state.activeTabIndex];
  localStorage.setItem(storageKeys.tabs, JSON.stringify(state));
  localStorage.setItem(storageKeys.activeQuery, active?.query ?? "");
  localStorage.setItem(storageKeys.activeVariables, active?.variables ?? "");
  localStorage.removeItem(storageKeys.activeOperation);
}
