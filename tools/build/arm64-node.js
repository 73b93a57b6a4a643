// Unpacks Debian's Node for arm64, with its libraries, into build/arm64-node. It needs no root and installs nothing.
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './run.js';

export const sysroot = join(root, 'build/arm64-node');

if (!existsSync(sysroot)) {
  const state = join(root, 'build/arm64-apt');
  const archives = join(state, 'archives');
  const unpacked = join(state, 'unpacked');
  for (const folder of ['lists', 'archives']) mkdirSync(join(state, folder, 'partial'), { recursive: true });
  // With a state of its own, apt sees an empty arm64 system.
  const options = [
    'APT::Architecture=arm64',
    'APT::Architectures=arm64',
    `Dir::State=${state}`,
    'Dir::State::status=/dev/null',
    `Dir::Cache=${state}`,
  ].flatMap((option) => ['-o', option]);
  run('apt-get', [...options, '-qq', 'update']);
  run('apt-get', [...options, '-qq', 'install', '--download-only', '--no-install-recommends', 'nodejs']);
  for (const file of readdirSync(archives).filter((name) => name.endsWith('.deb'))) {
    run('dpkg-deb', ['--extract', join(archives, file), unpacked]);
  }
  renameSync(unpacked, sysroot);
  rmSync(state, { recursive: true });
}
