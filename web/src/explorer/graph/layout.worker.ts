import { type Layout, simulate, type Task } from "./simulation";

/** A small graph is done before the first report, and so appears at rest. */
const reportEveryMs = 500;

addEventListener("message", ({ data }: MessageEvent<Task>) => {
  let reportedAt = performance.now();
  let read: (() => Layout) | undefined;
  for (const step of simulate(data)) {
    if (read && performance.now() - reportedAt > reportEveryMs) {
      postMessage(read());
      reportedAt = performance.now();
    }
    read = step;
  }
  postMessage(read?.());
});
