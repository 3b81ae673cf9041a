import type { GraphiQLProps } from "graphiql";
import { getOperationAST, parse } from "graphql";

import { type Request, send } from "../api";

export const fetcher: GraphiQLProps["fetcher"] = (request, options) =>
  send<Record<string, unknown>>(
    { ...request, operationName: operationToRun(request) },
    { headers: options?.headers },
  );

/** For a moment after a change of tab, GraphiQL still names the last tab's operation. */
function operationToRun({ query, operationName }: Request): string | null | undefined {
  try {
    const onlyOperation = getOperationAST(parse(query));
    return onlyOperation ? onlyOperation.name?.value : operationName;
  } catch {
    return operationName; // The server will explain the syntax error.
  }
}
