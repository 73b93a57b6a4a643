// Writes the help texts that bin/tapecast.js prints without loading the program, and with --reference, docs/reference.md.
import { writeFileSync } from 'node:fs';
import { helpTexts } from './help-texts.ts';
import { reference } from './reference.ts';

const [path, text] = process.argv.includes('--reference')
  ? ['docs/reference.md', await reference()]
  : ['dist/help.json', JSON.stringify(helpTexts())];
writeFileSync(new URL(`../../${path}`, import.meta.url), text);
