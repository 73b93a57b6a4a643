// Prints a hash of what a test's result may depend on besides the repository's files, for nx's cache keys.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';

const variables = Object.entries(process.env)
  .filter(([name]) => /^(TAPECAST_.*|NODE_OPTIONS|TZ|LANG|LC_ALL)$/.test(name))
  .sort();
// The processor decides which SIMD levels are tested. Virtual ones can share a name and differ in their flags.
const flags =
  existsSync('/proc/cpuinfo') && /^(flags|Features).*/m.exec(readFileSync('/proc/cpuinfo', 'utf8'))?.[0];
const machine = [process.platform, process.arch, cpus()[0]?.model, flags, availableParallelism()];
const hash = createHash('sha256').update(JSON.stringify([variables, machine]));

const addon = process.env.TAPECAST_ADDON;
if (addon && existsSync(addon)) hash.update(readFileSync(addon));
process.stdout.write(hash.digest('hex'));
