import { expect, it, vi } from 'vitest';
import { datasetCache } from '../src/dataset-cache.ts';

it('fetches a dataset once, and forgets the one that was used longest ago', async () => {
  const fetch = vi.fn(async (key) => Buffer.from(key.repeat(10)));
  const get = datasetCache(fetch, (bytes) => ({ text: String(bytes) }), 25);
  const [first, again] = await Promise.all([get('a'), get('a')]);
  expect(again).toBe(first);
  for (const key of 'bacab') await get(key);
  expect(fetch.mock.calls.join('')).toBe('abcb');
});

it('tries again after a failure', async () => {
  const fetch = vi.fn().mockRejectedValueOnce(new Error('gone')).mockResolvedValue(Buffer.from('here'));
  const get = datasetCache(fetch, String);
  await expect(get('a')).rejects.toThrow('gone');
  expect(await get('a')).toBe('here');
});
