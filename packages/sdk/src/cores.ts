import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, posix } from 'node:path';

/** Empty if there is no such file, as off Linux or in a group without the CPU controller. */
function textOf(...path: string[]): string {
  try {
    return readFileSync(join(...path), 'utf8');
  } catch {
    return '';
  }
}

/** One cgroup's own quota, in cores. Version 2 writes "max" for none, and version 1 writes -1. */
function quotaOf(folder: string): number {
  const text =
    textOf(folder, 'cpu.max') ||
    `${textOf(folder, 'cpu.cfs_quota_us')} ${textOf(folder, 'cpu.cfs_period_us')}`;
  const [quota, period] = text.split(' ').map(Number);
  return quota > 0 && period > 0 ? quota / period : Infinity;
}

/** The folders of the process's CPU cgroup and of those above it. The formats are in cgroups(7) and proc(5). */
function cgroupFolders(root: string): string[] {
  const groups = textOf(root, 'proc/self/cgroup');
  const version1 = /^\d+:(?:[\w=]+,)*cpu(?:,[\w=]+)*:(.*)/m.exec(groups);
  const group = (version1 ?? /^0::(.*)/m.exec(groups))?.[1];
  if (group === undefined) return [];
  const fileSystem = version1 ? / - cgroup .*[ ,]cpu(,|$)/ : / - cgroup2 /;
  const mounts = textOf(root, 'proc/self/mountinfo').split('\n');
  return mounts.flatMap((mount) => {
    if (!fileSystem.test(mount)) return [];
    // A container may mount only its own part of the hierarchy.
    const [top, mountPoint] = mount.split(' ').slice(3, 5).map(unescaped);
    const steps = posix.relative(top, group).split('/').filter(Boolean);
    if (steps[0] === '..') return [];
    return Array.from({ length: steps.length + 1 }, (_, depth) =>
      join(root, mountPoint, ...steps.slice(0, depth)),
    );
  });
}

/** The kernel writes a mount's spaces and backslashes in octal. */
const unescaped = (path: string): string =>
  path.replace(/\\([0-7]{3})/g, (_, octal: string) => String.fromCharCode(parseInt(octal, 8)));

/** The least CPU quota that binds the process, or Infinity. It is rounded up, so that all of it can be used. */
export const cpuQuota = (root = '/'): number => Math.ceil(Math.min(...cgroupFolders(root).map(quotaOf)));

let cores: number | undefined;

/** The most threads that can run at once. In a container, Node 20 alone would count the host's cores. */
export const availableCores = (): number => (cores ??= Math.min(availableParallelism(), cpuQuota()));
