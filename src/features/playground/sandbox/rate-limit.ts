/** Reads the clock rather than setting a timer, because timers never fire inside an endless loop. */
export function createRateLimiter(maxPerSecond: number, onExceeded: () => void): () => boolean {
  let windowStartMs = 0;
  let callCount = 0;
  return () => {
    if (Date.now() - windowStartMs >= 1000) {
      windowStartMs = Date.now();
      callCount = 0;
    }
    if (++callCount === maxPerSecond + 1) onExceeded();
    return callCount <= maxPerSecond;
  };
}
