import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import type { Measure } from './comparison.ts';
import { root } from './paths.ts';
import type { Command } from './peers.ts';

/** From process start to exit. The command prints JSON, and its peak memory in kB as the last line of stderr. */
export function timeCommand({ file, args, env }: Command): Measure & { output: unknown } {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(file, args, { env, encoding: 'utf8', maxBuffer: Infinity });
  const ms = performance.now() - start;
  if (status !== 0) throw new Error(`${file} failed:\n${stderr}`);
  return {
    ms,
    peakMb: Number(stderr.trim().split('\n').at(-1)) / 1024,
    output: /^[[{]/.test(stdout) ? JSON.parse(stdout) : undefined,
  };
}

/** Without `json` it prints the usual screen, and `timeCommand` gives no output. */
export function cliCommand(args: string[], json = true): Command {
  const reportPeak = "process.on('exit', () => console.error(process.resourceUsage().maxRSS))";
  return {
    file: process.execPath,
    args: [
      '--import',
      `data:text/javascript,${reportPeak}`,
      join(root, 'bin/tapecast.js'),
      ...args,
      ...(json ? ['--json'] : []),
    ],
  };
}
