import { resolve } from 'node:path';
import {
  sliceSeries,
  TapecastError,
  type ForecastResult,
  type Plan,
  type Series,
  type SeriesChange,
} from '@tapecast/engine';
import { readRun, runRecordIn, type RunRecord } from '@tapecast/io';
import type { RunOptions } from './jobs/session.ts';
import { onWorker } from './thread-pool.ts';
import { checksumOf, RECORD_FILE, runRecord } from './run-record.ts';
import { settingChanges } from './setting-changes.ts';

function changeOf(before: RunRecord['target'] | undefined, series: Series | undefined): SeriesChange {
  const [rowsBefore, rowsNow] = [before?.rows ?? 0, series?.times.length ?? 0];
  const change = {
    name: series?.name ?? before?.name ?? '',
    rowsBefore,
    rowsNow,
    revised: null,
    factor: null,
  };
  if (!before || !series) return { ...change, status: series ? 'added' : 'removed' };
  if (checksumOf(sliceSeries(series, 0, rowsBefore)).sha256 !== before.sha256)
    return { ...change, status: 'revised' };
  return { ...change, status: rowsNow > rowsBefore ? 'extended' : 'same' };
}

function inputChanges({ inputs: earlier }: RunRecord, { dataset }: Plan): SeriesChange[] {
  const [before, now] = [
    new Map(earlier.map((input) => [input.name, input])),
    new Map(dataset.inputs.map(({ series }) => [series.name, series])),
  ];
  return [...new Set([...now.keys(), ...before.keys()])].map((name) =>
    changeOf(before.get(name), now.get(name)),
  );
}

/** Reads an earlier run, and gives a function that adds the comparison with it to a new result. */
export async function loadPreviousRun(
  folder: string,
  { out, signal, plugins }: RunOptions,
): Promise<(plan: Plan, result: ForecastResult) => Promise<void>> {
  const earlier = await readRun(folder, signal);
  // A scheduled job names one folder for both from its first day.
  if (!earlier && (out === undefined || resolve(out) !== resolve(folder)))
    throw new TapecastError(
      'bad-option',
      `\`previous: ${folder}\` must be a folder that \`out\` wrote, but it has no run.json.`,
    );
  return async (plan, result) => {
    if (!earlier) {
      result.notes.push(`${folder} holds no earlier run yet, so there is nothing to compare with.`);
      return;
    }
    const { record, ...tables } = earlier;
    const { predict } = record.settings;
    const present = runRecordIn(runRecord(plan, result, plugins), RECORD_FILE);
    const { revised, factor, notes, ...since } = await onWorker(
      'sinceEarlier',
      [
        { predict, verdicts: record.verdicts, ...tables },
        plan.dataset,
        { predict: result.predict, forecasts: result.forecasts, scores: result.scores },
      ],
      signal,
    );
    const target = { ...changeOf(record.target, plan.dataset.target), revised, factor };
    result.notes.push(...notes);
    if (!tables.predictions)
      result.notes.push(`${folder} has no predictions that can be read, so its verdicts are not known.`);
    result.previous = {
      folder,
      predict,
      version: { before: record.version, now: present.version },
      settings: settingChanges(record, present),
      data: [factor === null ? target : { ...target, status: 'readjusted' }, ...inputChanges(record, plan)],
      ...since,
    };
  };
}
