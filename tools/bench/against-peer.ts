import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { assertAgreement, faster, type Comparison, type Effort, type Measure } from './comparison.ts';
import { hasTfjsNode, peerCommand, type Command } from './peers.ts';

// Each side is a process of its own, so that its peak memory is its own. It prints its answer as a line of JSON,
// numbers first and then any details as text;
// then for each line that it reads it repeats the work for that many milliseconds and prints its best time.

interface Side {
  next(): Promise<unknown>;
  time(sliceMs: number): Promise<Measure & { name: string }>;
  stop(): void;
}

function start({ file, args, env, cwd }: Command): Side {
  const child = spawn(file, args, { env, cwd, stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const next = async (): Promise<unknown> => {
    const line = await lines.next();
    if (line.done) throw new Error(`${args[0]} stopped early.`);
    return JSON.parse(line.value);
  };
  return {
    next,
    async time(sliceMs) {
      child.stdin.write(`${sliceMs}\n`);
      const measure = (await next()) as Measure & { name: string };
      // OpenMP threads spin for a while after their work, and would slow the other side.
      await setTimeout(Math.min(sliceMs, 250));
      return measure;
    },
    stop: () => child.kill(),
  };
}

/** Runs one of the tasks of side.ts. */
const sideCommand = (task: string, json: string): Command => ({
  file: process.execPath,
  args: [fileURLToPath(new URL('side.js', import.meta.url)), task, json],
});

/** For work that has no peer and times itself. */
export async function answerOf(task: string, parameters: object): Promise<number[]> {
  const side = start(sideCommand(task, JSON.stringify(parameters)));
  try {
    return (await side.next()) as number[];
  } finally {
    side.stop();
  }
}

interface Answer {
  numbers: number[];
  details: string[];
}

async function answerFrom(side: Side): Promise<Answer> {
  const all = (await side.next()) as (number | string)[];
  return {
    numbers: all.filter((item) => typeof item !== 'string'),
    details: all.filter((item) => typeof item === 'string'),
  };
}

function noteOn({ numbers, details }: Answer, theirs: Answer): string | undefined {
  if (details.length === 0) return undefined;
  const shared = theirs.details.filter((detail, i) => detail === details[i]).length;
  const scores = `scores ${numbers[0].toFixed(3)} and ${theirs.numbers[0].toFixed(3)}`;
  return theirs.details.length > 0 ? `${scores}; the same choice in ${shared}` : scores;
}

export interface PeerBenchmark {
  work: string;
  /** Names ours in side.ts, and the peer's script unless `peerTask` does. */
  task: string;
  peerTask?: string;
  /** A peer in `tfjs` is a task of side.ts. */
  environment: Parameters<typeof peerCommand>[0] | 'tfjs';
  parameters: object;
  tolerance: number;
}

/** Checks that both sides give the same answer, then alternates them and keeps each one's best time. */
export async function againstPeer(
  { work, task, peerTask = task, environment, parameters, tolerance }: PeerBenchmark,
  effort: Effort,
): Promise<Comparison> {
  const json = JSON.stringify(parameters);
  const command =
    environment !== 'tfjs'
      ? peerCommand(environment, peerTask, [json])
      : hasTfjsNode()
        ? sideCommand(peerTask, json)
        : undefined;
  const ours = start(sideCommand(task, json));
  const peer = command && start(command);
  try {
    const answer = await answerFrom(ours);
    const theirs = peer && (await answerFrom(peer));
    if (theirs) assertAgreement(work, answer.numbers, theirs.numbers, tolerance);
    const best: Comparison = {
      work,
      ours: { ms: Infinity, peakMb: 0 },
      note: theirs && noteOn(answer, theirs),
    };
    for (let round = 0; round < effort.rounds; round++) {
      best.ours = faster(best.ours, await ours.time(effort.sliceMs));
      if (peer) best.peer = faster(best.peer, await peer.time(effort.sliceMs));
    }
    return best;
  } finally {
    ours.stop();
    peer?.stop();
  }
}
