import { version } from '../version.ts';

/** What a client and a worker must share, besides plugins and a SIMD level, to give the same bits. */
export const code = { version, runtime: `Node ${parseInt(process.versions.node)} on ${process.arch}` };
