import { test as base, expect } from "@playwright/test";

import { type Server, startServer } from "./server";

interface Fixtures {
  /** Serves a new map and returns its origin. A later call replaces the map at that origin. */
  serve: (...paths: string[]) => Promise<string>;
}

export const test = base.extend<Fixtures>({
  // Every test also fails on a console error, or on a request that leaves the server.
  serve: async ({ page }, use) => {
    let server: Server | undefined;
    const problems: string[] = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error") problems.push(message.text());
    });
    await page.route(
      (url) => url.host !== server?.address,
      (route) => {
        problems.push(`request to ${route.request().url()}`);
        return route.abort();
      },
    );

    await use(async (...paths) => {
      await server?.stop();
      server = await startServer(paths, server?.address);
      return `http://${server.address}`;
    });

    await page.close();
    await server?.stop();
    expect(problems).toEqual([]);
  },
});
