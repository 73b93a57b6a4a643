import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { faster, type Comparison, type Measure, type Row } from '../comparison.ts';
import { dataFolder, root } from '../paths.ts';
import { freePort, hasRedisServer, printed, startRedis } from '../redis-server.ts';
import { cliCommand, timeCommand } from '../timed.ts';

const PANEL_SERIES = 10;
const EMPTY_BATCHES = 2000;
/** About those of one yearly fold of the default model. */
const [REQUEST_BYTES, REPLY_BYTES] = [1000, 100_000];

/** A process's own processor time, or that of its children that have ended. Linux counts it in hundredths of a second. */
function cpuSeconds(pid: number | undefined, of: 'itself' | 'children' = 'itself'): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  const user = of === 'itself' ? 11 : 13;
  return (Number(fields[user]) + Number(fields[user + 1])) / 100;
}

/** Gives the processor time that this process's children, and then each of these, have taken since the call. */
function stopwatch(...processes: { pid?: number }[]): () => number[] {
  const read = (): number[] => [
    cpuSeconds(process.pid, 'children'),
    ...processes.map(({ pid }) => cpuSeconds(pid)),
  ];
  const start = read();
  return () => read().map((seconds, i) => seconds - start[i]);
}

type Timed = Measure & { output: unknown; cpu: number[] };

function timed(args: string[], ...others: ChildProcess[]): Timed {
  const used = stopwatch(...others);
  return { ...timeCommand(cliCommand(args)), cpu: used() };
}

/** The worker is new, so that it has compiled no more of the code than a local run has at its start. */
async function timedOnWorker(args: string[], url: string, redis: ChildProcess): Promise<Timed> {
  const worker = spawn(process.execPath, [join(root, 'bin/tapecast.js'), 'worker', '--redis', url]);
  const ended = once(worker, 'exit');
  try {
    await printed(worker, 'Serving');
    return timed([...args, '--redis', url], worker, redis);
  } finally {
    worker.kill();
    await ended;
  }
}

async function compare(
  args: string[],
  rounds: number,
  url: string,
  redis: ChildProcess,
): Promise<Omit<Comparison, 'work'>> {
  const [locals, queueds]: Timed[][] = [[], []];
  for (let round = 0; round < rounds; round++) {
    locals.push(timed(args));
    queueds.push(await timedOnWorker(args, url, redis));
  }
  const [local, queued] = [locals.reduce(faster), queueds.reduce(faster)];
  if (!isDeepStrictEqual(local.output, queued.output))
    throw new Error(`The queue changed the result of ${args[0]}.`);
  const [alone, client, worker, server] = [...local.cpu, ...queued.cpu].map((seconds) => seconds.toFixed(2));
  return {
    ours: { ms: queued.ms, peakMb: queued.peakMb },
    peer: { name: 'without Redis', ms: local.ms, peakMb: local.peakMb },
    note: `processor seconds: client ${client} + worker ${worker} + Redis ${server}, against ${alone}`,
  };
}

/** The queue alone, with its client and its worker both in this process. */
async function emptyBatches(count: number, url: string, redis: ChildProcess): Promise<Comparison> {
  const { openClient, serveRuns } = await import('@tapecast/cluster');
  const code = { version: '', runtime: '', plugins: [] };
  const [request, reply] = [Buffer.alloc(REQUEST_BYTES), Buffer.alloc(REPLY_BYTES)];
  const ended = new AbortController();
  const serving = serveRuns(url, {
    abilities: { ...code, levels: [''] },
    handler: { threads: 1, decode: (bytes) => bytes, answer: () => Promise.resolve(reply) },
    log: () => undefined,
    signal: ended.signal,
  });
  try {
    const client = await openClient(url, { ...code, level: '' }, ended.signal);
    const [used, start] = [stopwatch(process, redis), performance.now()];
    for (let batch = 0; batch < count; batch++) await client.ask({ request, datasets: [], threads: 1 });
    const ours = { ms: (performance.now() - start) / count, peakMb: process.resourceUsage().maxRSS / 1024 };
    const [, both, server] = used().map((seconds) => ((1000 * seconds) / count).toFixed(2));
    await client.close();
    const note = `processor ms: client and worker ${both} + Redis ${server}`;
    return { work: 'the trip of an empty batch', ours, alone: true, note };
  } finally {
    ended.abort();
    await serving;
  }
}

function runsOn(quick = false): Record<string, string[]> {
  const thesis = ['GS', 'JPM', 'MS'].map((name) => join(dataFolder, 'thesis', `${name}.csv`));
  const folder = join(dataFolder, 'market/us_panel');
  if (![...thesis, folder].every(existsSync)) return {};
  const single = { 'forecast GS.csv JPM.csv MS.csv': ['forecast', ...thesis] };
  if (quick) return single;
  const panel = readdirSync(folder)
    .filter((name) => name.endsWith('.csv'))
    .sort()
    .slice(0, PANEL_SERIES);
  return {
    ...single,
    [`forecast --each, ${PANEL_SERIES} series`]: [
      'forecast',
      ...panel.map((name) => join(folder, name)),
      '--each',
    ],
    'tune GS.csv --model lstm': ['tune', thesis[0], '--model', 'lstm'],
  };
}

export const queue: Row = {
  target: 'under 10% on top of the same run without Redis; needs Linux and redis-server',
  async *measure({ rounds, quick }, scratch) {
    if (process.platform !== 'linux' || !hasRedisServer()) return;
    const port = await freePort();
    const [url, redis] = [`redis://127.0.0.1:${port}`, await startRedis(port, scratch)];
    try {
      yield await emptyBatches(quick ? 20 : EMPTY_BATCHES, url, redis);
      for (const [work, args] of Object.entries(runsOn(quick)))
        yield { work, ...(await compare(args, rounds, url, redis)) };
    } finally {
      redis.kill();
    }
  },
};
