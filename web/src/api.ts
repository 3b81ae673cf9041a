export interface Request {
  query: string;
  variables?: Record<string, unknown>;
  operationName?: string | null;
}

export interface Reply<Data> {
  data?: Data | null;
  errors?: { message: string }[];
}

interface SendOptions {
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

/** Sends one operation, and returns the reply whether or not it holds errors. */
export async function send<Data>(
  request: Request,
  { headers, signal }: SendOptions = {},
): Promise<Reply<Data>> {
  const response = await fetch("/graphql", {
    method: "POST",
    headers: { "Content-Type": "application/json", ...headers },
    body: JSON.stringify(request),
    signal,
  });
  if (!response.headers.get("Content-Type")?.includes("json")) {
    return { errors: [{ message: `HTTP ${String(response.status)}: ${await response.text()}` }] };
  }
  return (await response.json()) as Reply<Data>;
}
