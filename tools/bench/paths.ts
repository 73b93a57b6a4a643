import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The harness runs from its bundle in build/bench. */
export const root = fileURLToPath(new URL('../..', import.meta.url));
export const dataFolder = resolve(process.env.TAPECAST_DATA ?? join(root, '../shared/data'));
export const peersFolder = resolve(process.env.PEERS_DIR ?? join(root, 'build/peers'));
