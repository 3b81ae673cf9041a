import { fetchWithToken } from "./token";

export interface Request {
  query: string;
  variables?: Record<string, unknown>;
  operationName?: string | null;
}

export interface Reply<Data> {
  data?: Data | null;
  errors?: { message: string; extensions?: Record<string, unknown> }[];
}

interface SendOptions {
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** The value of the variable `file`. */
  file?: File;
}

/** Sends one operation, and returns the reply whether or not it holds errors. */
export async function send<Data>(
  request: Request,
  { headers, signal, file }: SendOptions = {},
): Promise<Reply<Data>> {
  const response = await fetchWithToken("/graphql", {
    method: "POST",
    headers: {
      ...(file ? { "GraphQL-Preflight": "1" } : { "Content-Type": "application/json" }),
      ...headers,
    },
    body: file ? multipart(request, file) : JSON.stringify(request),
    signal,
  });
  return replyOf(response);
}

/** Reads a response as a reply, even one that a proxy made. */
export async function replyOf<Data>(response: Response): Promise<Reply<Data>> {
  if (!response.headers.get("Content-Type")?.includes("json")) {
    return { errors: [{ message: `HTTP ${response.status}: ${await response.text()}` }] };
  }
  return (await response.json()) as Reply<Data>;
}

function multipart(request: Request, file: File): FormData {
  const form = new FormData();
  form.set("operations", JSON.stringify(request));
  form.set("map", JSON.stringify({ 0: ["variables.file"] }));
  form.set("0", file);
  return form;
}
