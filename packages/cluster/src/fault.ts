import { messageOf } from '@tapecast/engine';
import type { Address } from './address.ts';
import { causeOfNoConnection, causeOfReply, type Cause } from './causes.ts';
import { ioredis } from './libraries.ts';

/** What is wrong with a Redis, and what to do. Unlike the error that showed it, it holds no password. */
export class Fault extends Error {
  readonly remedy: string;
  readonly passes: boolean;
  /** The error's own words. */
  readonly said: string;
  /** Whether Redis itself gave the error. */
  readonly isReply: boolean;

  constructor(address: Address, { problem, remedy, passes }: Cause, error?: unknown) {
    // The rest repeats a command's arguments or a script's hash.
    const said = address.quote(error ?? '').replace(/(, with args|\.? script: \w+, on @).*/s, '');
    super(`Redis at ${address.shown} ${problem.replace('%s', () => said)}. ${remedy}`);
    this.remedy = remedy;
    this.passes = passes ?? false;
    this.said = said;
    this.isReply = error instanceof ioredis.ReplyError;
  }
}

/** Undefined unless the error is a reply of Redis, or a fault already. */
export function faultIn(error: unknown, address: Address): Fault | undefined {
  if (error instanceof Fault) return error;
  return error instanceof ioredis.ReplyError
    ? new Fault(address, causeOfReply(messageOf(error)), error)
    : undefined;
}

/** Why a connection did not open. */
export function connectionFault(error: unknown, address: Address): Fault {
  const { code = '' } = error as { code?: string };
  const cause = causeOfNoConnection(`${code} ${messageOf(error)}`, address.options.tls !== undefined);
  return faultIn(error, address) ?? new Fault(address, cause, error);
}
