const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const GRACE_MS = 700;

/** Gives `work` a moment to stop what it started and clean up, before Ctrl-C ends the process. */
export async function interruptible<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  const end = (): void => {
    for (const name of SIGNALS) process.off(name, stop);
    if (controller.signal.aborted) process.kill(process.pid, controller.signal.reason as NodeJS.Signals);
  };
  const stop = (name: NodeJS.Signals): void => {
    setTimeout(end, GRACE_MS);
    controller.abort(name);
  };
  for (const name of SIGNALS) process.once(name, stop);
  try {
    return await work(controller.signal);
  } finally {
    end();
  }
}
