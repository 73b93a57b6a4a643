import { fstatSync, writeFileSync } from 'node:fs';
import { TapecastError } from '@tapecast/sdk';

/** Node's own stream reports success when a full disk cuts a write short. */
function writeWhole(chunk: Uint8Array, _: unknown, done: (error?: Error) => void): void {
  try {
    writeFileSync(process.stdout.fd, chunk);
  } catch (error) {
    done(error as Error);
    return;
  }
  done();
}

/** Calls `fail` once if stdout cannot be written. */
export function watchStandardStreams(fail: (error: TapecastError) => void): void {
  // After a plain fstatSync of a pipe, Node stops resolving symbolic links, and so fails to load linked packages.
  if (fstatSync(process.stdout.fd, { bigint: true }).isFile()) process.stdout._write = writeWhole;
  process.stdout.once('error', (cause: NodeJS.ErrnoException) => {
    // A reader such as `head` may leave once it has enough.
    if (cause.code === 'EPIPE') return;
    fail(new TapecastError('write-failed', `Cannot write to stdout: ${cause.message}`, { cause }));
  });
  // A failed write to stderr cannot be reported, and must not stop the run.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
}
