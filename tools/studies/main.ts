// Reruns one of the two studies with the public SDK: npm run study -- lag
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Argument, Command } from 'commander';
import { dataFolder, root } from '../bench/paths.ts';
import { lagStudy } from './lag/study.ts';
import { frontPage } from './output/front-page.ts';
import { sectionAsText } from './output/text.ts';
import { Runs } from './runs.ts';
import { sp500Study } from './sp500/study.ts';
import type { Section } from './study.ts';

const studies = { lag: lagStudy, sp500: sp500Study };

const command = new Command('npm run study --')
  .addArgument(new Argument('<study>').choices(Object.keys(studies)))
  .option('--quick', 'a small run, which shows only that each step works')
  .option('--out <folder>', 'where to write (default: build/studies/STUDY, or STUDY-quick)')
  .parse();
const name = command.args[0] as keyof typeof studies;
const { quick = false, out = join(root, 'build/studies', quick ? `${name}-quick` : name) } = command.opts<{
  quick?: boolean;
  out?: string;
}>();
const study = studies[name];

const missing = study.files.filter((file) => !existsSync(join(dataFolder, file)));
if (missing.length > 0) {
  command.error(
    `The study needs ${missing.join(', ')} in ${dataFolder}. Set TAPECAST_DATA to the folder that holds them; docs/studies.md says where they come from.`,
    { exitCode: 2 },
  );
}

try {
  const sections: Section[] = [];
  for await (const section of study.sections(new Runs(out), quick)) {
    console.log(sectionAsText(section));
    sections.push(section);
  }
  const page = join(out, 'index.html');
  await writeFile(page, frontPage(study, sections, quick));
  console.log(`The charts and all reports: ${page}`);
} catch (error) {
  command.error(error instanceof Error ? error.message : String(error));
}
