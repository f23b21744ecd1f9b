// Implements the functions whose calls source/instrument.ts inserts into user code.
import type { RemoteCall } from "../../../ui/channel.ts";
import { BLOCKING_TIMEOUT_SECONDS, type PlaygroundCalls, type RunNotice } from "./protocol.ts";

const BLOCKING_TIMEOUT_MS = BLOCKING_TIMEOUT_SECONDS * 1000;
const SAMPLING_DURATION_MS = 200;
const MAX_CLOCK_STRIDE = 256;
// Captured at startup, since user code may mock `Date`.
const { now } = Date;

/** Reports the outermost loop, which has the lowest hit count, or a function if no loop was sampled. */
function describeBlockingCode(hitCounts: Map<number, number>): RunNotice {
  const [[signedLine] = [0]] = [...hitCounts].sort(
    ([a, aCount], [b, bCount]) => Math.sign(b) - Math.sign(a) || aCount - bCount,
  );
  const construct = signedLine > 0 ? "loop" : "function";
  const line = Math.abs(signedLine);
  return {
    text: `Execution stopped: the ${construct} at line ${line} blocked the event loop for ${BLOCKING_TIMEOUT_SECONDS} s.`,
    line,
  };
}

/**
 * Returns a guard that throws once code has blocked the event loop for `BLOCKING_TIMEOUT_MS`. The Stop button cannot do
 * that when the frame shares the playground's thread. Each loop iteration passes the guard its line number, and each
 * function call its negated line number.
 */
export function createLoopGuard(onStop: (reason: RunNotice) => void): (signedLine: number) => void {
  // Detects the next task with a message, since browsers throttle timers in off-screen frames.
  const { port1: receiver, port2: sender } = new MessageChannel();
  const hitCounts = new Map<number, number>();
  let busyStartMs = 0;
  let samplingStartMs = 0;
  let lastTimeMs = 0;
  let stride = 1;
  let remainingSkipCount = 0;
  let isStopped = false;

  receiver.onmessage = () => {
    busyStartMs = samplingStartMs = remainingSkipCount = 0;
    stride = 1;
    hitCounts.clear();
  };

  function checkElapsedTime(signedLine: number) {
    const timeMs = now();
    if (!busyStartMs) {
      busyStartMs = timeMs;
      sender.postMessage(null);
    }
    if (timeMs - busyStartMs < BLOCKING_TIMEOUT_MS) {
      // Reading the clock on every iteration would make a tight loop ten times slower.
      stride = timeMs === lastTimeMs ? Math.min(stride * 2, MAX_CLOCK_STRIDE) : 1;
      remainingSkipCount = stride - 1;
      lastTimeMs = timeMs;
    } else if (!isStopped) {
      samplingStartMs ||= timeMs;
      hitCounts.set(signedLine, (hitCounts.get(signedLine) ?? 0) + 1);
      isStopped = timeMs - samplingStartMs > SAMPLING_DURATION_MS;
      if (isStopped) onStop(describeBlockingCode(hitCounts));
    }
    if (isStopped) throw new RangeError("Execution stopped by the playground's loop guard.");
  }

  return (signedLine) => {
    if (remainingSkipCount > 0) remainingSkipCount--;
    else checkElapsedTime(signedLine);
  };
}

/** Returns a function that wraps the operand of a top-level `await`, and reports it if it exceeds the timeout. */
export const createAwaitWatcher = (call: RemoteCall<PlaygroundCalls>) => (line: number, value: unknown) => {
  const promise = Promise.resolve(value);
  const settledController = new AbortController();
  const timerId = setTimeout(
    () => call("reportPendingAwait", line, settledController.signal).catch(() => {}),
    BLOCKING_TIMEOUT_MS,
  );
  function handleSettled() {
    clearTimeout(timerId);
    settledController.abort();
  }
  promise.then(handleSettled, handleSettled);
  return promise;
};
