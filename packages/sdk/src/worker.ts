import { concludeBacktest, runJob, TapecastError, type ErrorCode } from '@tapecast/engine';

const tasks = { runJob, concludeBacktest };
export type Tasks = typeof tasks;

export interface Request {
  name: keyof Tasks;
  args: unknown[];
}

/** An error's class and code do not survive the trip between threads, so it travels as data. */
export type Reply = { value: unknown } | { code: ErrorCode; message: string };

export default function serve({ name, args }: Request): Reply {
  try {
    return { value: (tasks[name] as (...args: unknown[]) => unknown)(...args) };
  } catch (error) {
    if (error instanceof TapecastError) return { code: error.code, message: error.message };
    throw error;
  }
}
