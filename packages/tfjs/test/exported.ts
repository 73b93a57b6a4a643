import { applySaved, exportableOf } from '@tapecast/engine';
import { exportFiles } from '../src/index.ts';

/** What a user gets who loads the export and follows its description, beside our own forecasts, as changes. */
export async function exportedAndOurs(tf, saved, series, catalogue = undefined) {
  const files = exportFiles(exportableOf(saved, { data: { series } }, catalogue));
  const { modelTopology, weightsManifest } = JSON.parse(files['model.json']);
  const weightData = new Uint8Array(files['weights.bin']).buffer;
  const model = await tf.loadLayersModel(
    tf.io.fromMemory({ modelTopology, weightSpecs: weightsManifest[0].weights, weightData }),
  );
  const { output, example } = JSON.parse(files['description.json']);
  const [members] = model.predict(tf.tensor([example.window])).arraySync();
  model.dispose();

  const changeOf = (value, horizon) =>
    output.trends
      ? output.trends[horizon] + example.deviations[horizon] * value
      : {
          level: Math.log(value / example.value),
          return: Math.log1p(value),
          'log-return': value,
          direction: value,
        }[output.values[0]];
  const exported = output.horizons.flatMap((_, horizon) =>
    output.values.map(
      (_, k) =>
        members.reduce((sum, member) => sum + changeOf(member[horizon][k], horizon), 0) / members.length,
    ),
  );

  const { forecasts } = applySaved(saved, { series }, {}, catalogue);
  const ours = output.horizons.flatMap((rows) => {
    const { lo95, lo80, value, hi80, hi95, pUp } = forecasts.find(({ horizon }) => horizon === rows);
    if (output.values[0] === 'direction') return [pUp];
    return (output.trends ? [lo95, lo80, value, hi80, hi95] : [value]).map((price) =>
      Math.log(price / example.value),
    );
  });
  return { ours, largestGap: Math.max(...ours.map((change, i) => Math.abs(change - exported[i]))) };
}
