import type { Data } from '@tapecast/engine';
import { openOutput, type OutputFolder } from '@tapecast/io';

/** Undefined without `out`. It refuses at once if those files would replace the data's, or any that are not tapecast's. */
export const outputFor = async (
  out: string | undefined,
  names: string[],
  data: Data | undefined,
  featureNames?: () => Promise<string[]>,
): Promise<OutputFolder | undefined> =>
  out === undefined ? undefined : openOutput(out, { names, inputs: data?.files, featureNames });
