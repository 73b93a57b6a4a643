// Trains every vintage of the pretrained network on the corpus, and writes their weights into the engine's source.

import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { pretrain, storedVintage, VINTAGE_ENDS, type CorpusSeries } from '@tapecast/engine';
import { read } from '@tapecast/io';
import { dataFolder } from '../bench/paths.ts';

/** Other markets are few beside American shares, and would otherwise be drowned out. */
const WEIGHTS = { us: 1, world: 2 };

const { values } = parseArgs({
  options: {
    seed: { type: 'string', default: '1' },
    out: { type: 'string', default: 'packages/engine/src/models/pretrained/weights.json' },
  },
});

const corpus: CorpusSeries[] = [];
for (const [name, weight] of Object.entries(WEIGHTS)) {
  const folder = join(dataFolder, 'corpus', name);
  const { series } = await read(
    readdirSync(folder)
      .map((file) => join(folder, file))
      .sort(),
  );
  corpus.push(...series.map((one) => ({ series: one, weight })));
}

const vintages = VINTAGE_ENDS.map((end) => {
  const vintage = storedVintage(pretrain(corpus, end, Number(values.seed)));
  console.log(`Trained on the rows before ${vintage.end}, after ${Math.round(process.uptime())} s`);
  return vintage;
});
writeFileSync(values.out, `${JSON.stringify(vintages, null, 2)}\n`);
