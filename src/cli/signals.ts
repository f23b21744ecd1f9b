const TERMINATION_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Runs `task` with an `AbortSignal` that aborts just before the process exits or a signal terminates it. */
export async function runWithAbortOnExit<Result>(task: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  const onExit = () => controller.abort();
  function onSignal(name: NodeJS.Signals): void {
    controller.abort();
    removeListeners();
    process.kill(process.pid, name);
  }
  function removeListeners(): void {
    for (const name of TERMINATION_SIGNALS) process.off(name, onSignal);
    process.off("exit", onExit);
  }
  for (const name of TERMINATION_SIGNALS) process.on(name, onSignal);
  process.on("exit", onExit);
  try {
    return await task(controller.signal);
  } finally {
    removeListeners();
  }
}

/**
 * Makes each termination signal exit the process with code 0, and returns an `AbortSignal` that aborts on exit.
 * A server needs the listeners in a container, where PID 1 ignores unhandled signals.
 */
export function exitOnTerminationSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of TERMINATION_SIGNALS) process.once(name, () => process.exit());
  process.once("exit", () => controller.abort());
  return controller.signal;
}
