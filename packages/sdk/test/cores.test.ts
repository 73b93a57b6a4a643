import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { sandbox } from '@tapecast/testing';
import { expect, it } from 'vitest';
import { cpuQuota } from '../src/cores.ts';

const { path } = sandbox();

const version2 = (group, quotas, top = '/') => ({
  'proc/self/cgroup': `0::${group}`,
  'proc/self/mountinfo': `20 1 8:1 / / rw - ext4 /dev/sda1 rw\n30 20 0:26 ${top} /cg rw shared:4 - cgroup2 cgroup2 rw`,
  ...Object.fromEntries(Object.entries(quotas).map(([folder, text]) => [`cg${folder}/cpu.max`, text])),
});

const version1 = (group, quotas, top = '/') => ({
  'proc/self/cgroup': `5:cpuset:/other\n4:cpu,cpuacct:${group}\n0::/`,
  'proc/self/mountinfo': [
    '31 20 0:27 / /cg/cpuset rw - cgroup cgroup rw,cpuset',
    `32 20 0:28 ${top} /cg/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct`,
    '33 20 0:29 / /cg/unified rw - cgroup2 cgroup2 rw',
  ].join('\n'),
  ...Object.fromEntries(
    Object.entries(quotas).flatMap(([folder, quota]) => [
      [`cg/cpu,cpuacct${folder}/cpu.cfs_quota_us`, quota],
      [`cg/cpu,cpuacct${folder}/cpu.cfs_period_us`, 50_000],
    ]),
  ),
});

it.each([
  ['no cgroups', Infinity, {}],
  ['v2 without a limit', Infinity, version2('/', { '/': 'max 100000' })],
  ['v2 in a container', 3, version2('/', { '/': '300000 100000' })],
  ['a fraction of a core', 1, version2('/', { '/': '25000 100000' })],
  ['two and a half cores', 3, version2('/', { '/': '50000 20000' })],
  ['a tighter parent', 2, version2('/a/b/c', { '/a': '200000 100000', '/a/b/c': '800000 100000' })],
  ['a tighter child', 4, version2('/a/b:c', { '/a': 'max 100000', '/a/b:c': '400000 100000' })],
  ["a sibling's limit", Infinity, version2('/a', { '/b': '100000 100000' })],
  ['a mount of another group', Infinity, version2('/a', { '/': '100000 100000' }, '/b')],
  ['a mount with an escaped name', 2, version2('/a\\x2db/c', { '/c': '200000 100000' }, '/a\\134x2db')],
  ['v1 without a limit', Infinity, version1('/', { '/': -1 })],
  ['v1 in a container', 4, version1('/docker/1f', { '/': 200_000 }, '/docker/1f')],
  ['v1 with a tighter parent', 2, version1('/a/b', { '/': -1, '/a': 100_000, '/a/b': -1 })],
])('reads the CPU quota with %s as %d', (name, cores, files) => {
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(path(`${name}/${file}`)), { recursive: true });
    writeFileSync(path(`${name}/${file}`), `${text}\n`);
  }
  expect(cpuQuota(path(name))).toBe(cores);
});
