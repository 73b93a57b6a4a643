import type { Progress } from '@tapecast/sdk';

/** Shows a bar while `work` runs, if a person is watching. */
export async function withProgressBar<Result>(
  work: (onProgress?: (progress: Progress) => void) => Promise<Result>,
): Promise<Result> {
  if (!process.stderr.isTTY) return work();
  const { SingleBar, Presets } = await import('cli-progress');
  const bar = new SingleBar(
    // With line wrap left on, an interrupted run leaves the terminal as it was.
    {
      format: 'Testing on the past {bar} {percentage}%  {done} of {fits} fits',
      barsize: 30,
      clearOnComplete: true,
      linewrap: true,
    },
    Presets.shades_classic,
  );
  try {
    return await work(({ done, total, share }) => {
      if (done === 0) bar.start(1, 0, { done, fits: total });
      else bar.update(share, { done });
    });
  } finally {
    bar.stop();
  }
}
