import type { Contents } from "./tabs";

/**
 * Reads ?query=&variables= and removes them from the address, so that a reload
 * returns to the user's edits. The query is only shown: a link must not run one.
 */
export function takeLinkedTab(): Contents | undefined {
  const parameters = new URLSearchParams(location.search);
  const query = parameters.get("query");
  if (!query) return undefined;
  history.replaceState(null, "", location.pathname);
  return { query, variables: parameters.get("variables") ?? "" };
}
