#!/usr/bin/env node
import { existsSync, readFileSync } from 'node:fs';

function fail(message) {
  process.stderr.write(`error: ${message}\n`);
  process.exitCode = 1;
}

const [cli, help] = ['cli.js', 'help.json'].map((name) => new URL(`../dist/${name}`, import.meta.url));
const asked = process.argv.slice(2).join(' ');
// The build has written these texts, since loading the program takes longer than Node's own start.
const text =
  /--(help|version)$/.test(asked) && existsSync(help) && JSON.parse(readFileSync(help, 'utf8'))[asked];
if (text) {
  process.stdout.on('error', ({ code, message }) => code === 'EPIPE' || fail(message)).write(text);
} else if (existsSync(cli)) {
  await import(cli.href);
} else {
  fail('tapecast is not built yet. Run `npm run build` in its folder.');
}
