// Compiles this platform's addon into prebuilds/, and checks that those of other platforms have the same sources.
import './addon.js';
import { cpSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { compiledAddon, prebuiltAddon } from '../../native/addon-path.js';
import { isCurrent, stamp } from './source-stamp.js';

const own = dirname(prebuiltAddon());
cpSync(compiledAddon, prebuiltAddon());
stamp(own);

for (const entry of readdirSync(dirname(own), { withFileTypes: true })) {
  if (!entry.isDirectory() || isCurrent(join(dirname(own), entry.name))) continue;
  process.stderr.write(
    `prebuilds/${entry.name} was compiled from other sources. Build it again on that platform, or delete it.\n`,
  );
  process.exitCode = 1;
}
