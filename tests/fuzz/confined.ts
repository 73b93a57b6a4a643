import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

const MOST_MEGABYTES = 1500;
/** Far more than any case takes on a busy machine. */
const HANG_MS = 30_000;
export const HANGS = 'It hangs.';

const subject = fileURLToPath(new URL('subject.js', import.meta.url));
// The system's limit counts memory that is reserved and never touched, so it has room to spare. AddressSanitizer
// reserves terabytes, and has a limit of its own.
const limit = process.env.ASAN_OPTIONS ? '' : `ulimit -d ${3 * MOST_MEGABYTES * 1024};`;
const ASAN_OPTIONS = `${process.env.ASAN_OPTIONS}:hard_rss_limit_mb=${2 * MOST_MEGABYTES}`;

function start(cwd) {
  const child = spawn('bash', ['-c', `ulimit -c 0; ${limit} exec "$@"`, 'bash', process.execPath, subject], {
    cwd,
    env: { ...process.env, ASAN_OPTIONS },
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    serialization: 'advanced',
  });
  let stderr = '';
  child.stderr.on('data', (chunk) => (stderr += chunk));
  return { child, lastWords: () => stderr.slice(0, 3000) };
}

function nextMessage({ child, lastWords }) {
  return new Promise((resolve, reject) => {
    const settle = (how, value) => {
      clearTimeout(timer);
      child.removeAllListeners('message').removeAllListeners('close');
      how(value);
    };
    const timer = setTimeout(() => settle(reject, new Error(HANGS)), HANG_MS);
    child.on('message', (message) => settle(resolve, message));
    child.on('close', (code, signal) =>
      settle(reject, new Error(`It ends the process (${signal ?? code}).\n${lastWords()}`)),
    );
  });
}

/** Runs the tasks of subject.js under a memory cap. A task that breaks the process throws, and the next gets a new one. */
export function confined(cwd) {
  let running;
  async function stop() {
    const child = running?.child;
    running = undefined;
    if (child?.kill('SIGKILL')) await once(child, 'exit');
  }
  async function run(task, ...args) {
    try {
      if (!running) await nextMessage((running = start(cwd)));
      running.child.send({ task, args });
      const reply = await nextMessage(running);
      if (reply.peakMegabytes > MOST_MEGABYTES) throw new Error(`It takes over ${MOST_MEGABYTES} MB.`);
      // So that what earlier cases left behind is not held against a later one.
      if (reply.peakMegabytes > MOST_MEGABYTES / 2) await stop();
      return reply;
    } catch (error) {
      await stop();
      throw error;
    }
  }
  return { run, stop };
}
