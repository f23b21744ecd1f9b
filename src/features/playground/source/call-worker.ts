import { createWorkerClient } from "../../../ui/channel.ts";
import type { SourceWorkerCalls } from "./source.worker.ts";

/** Running and linting share one worker. Its parsers are large, so it is not loaded until the first call. */
export const { call: callSourceWorker } = createWorkerClient<SourceWorkerCalls>(
  () => new Worker(new URL("./source.worker.ts", import.meta.url), { type: "module" }),
  "The playground's parser failed to load. Check the network connection and press Run.",
);
