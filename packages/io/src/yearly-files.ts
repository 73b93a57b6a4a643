import { basename, dirname, resolve } from 'node:path';
import { groupsOf } from '@tapecast/engine';
import { areOneSeries } from './continuation.ts';
import type { Contents } from './document.ts';
import { stemOf } from './formats/sheets.ts';
import { subjectOf } from './sheet-names.ts';
import type { Document } from './sources.ts';

/** Gives one name to files such as GS_2023.csv and GS_2024.csv, if each continues the one before. */
export function withYearsJoined(all: Contents[], documents: Document[]): Contents[] {
  const dated = all.flatMap((contents, i) => {
    const { source, name } = documents[i];
    const stem = stemOf(source);
    const subject = subjectOf(stem);
    const isNamedByFile =
      name === undefined && contents.series.length === 1 && contents.series[0].name === stem;
    return isNamedByFile && subject !== stem
      ? { contents, name: subject || basename(dirname(resolve(source))) }
      : [];
  });
  const names = new Map<Contents, string>();
  for (const group of groupsOf(dated, ({ name }) => name))
    if (group.length > 1 && areOneSeries(group.map(({ contents }) => contents.series[0])))
      for (const { contents, name } of group) names.set(contents, name);
  return all.map((contents) => {
    const name = names.get(contents);
    if (name === undefined) return contents;
    const findings = contents.findings.map((finding) => ({ ...finding, series: name }));
    return { ...contents, findings, series: [{ ...contents.series[0], name }] };
  });
}
