import { createRequire } from 'node:module';

// Both are CommonJS. `import` would first scan all their files for exports, which doubles the time that they take to load.
const require = createRequire(import.meta.url);

export const bullmq = require('bullmq') as typeof import('bullmq');
export const ioredis = require('ioredis') as typeof import('ioredis');
