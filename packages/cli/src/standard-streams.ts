import { fstatSync, writeFileSync } from 'node:fs';
import { TapecastError } from '@tapecast/sdk';

/** Node's own stream takes a write that a full disk cut short for a whole one. */
function writeWhole(chunk: Uint8Array, _: unknown, done: (error?: Error) => void): void {
  try {
    writeFileSync(process.stdout.fd, chunk);
  } catch (error) {
    done(error as Error);
    return;
  }
  done();
}

/** Calls `fail` once if results are lost on their way out. */
export function watchStandardStreams(fail: (error: TapecastError) => void): void {
  // After a plain fstatSync of a pipe, Node stops resolving symbolic links, and so fails to load linked packages.
  if (fstatSync(process.stdout.fd, { bigint: true }).isFile()) process.stdout._write = writeWhole;
  process.stdout.once('error', (cause: NodeJS.ErrnoException) => {
    // A reader such as `head` may leave once it has enough.
    if (cause.code === 'EPIPE') return;
    fail(new TapecastError('write-failed', `Cannot write to stdout: ${cause.message}`, { cause }));
  });
  // Lost remarks are no reason to stop a run, and there is nowhere to tell of them.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
}
