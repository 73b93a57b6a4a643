import { openClient, serveRuns } from '@tapecast/cluster';
import { it, vi } from 'vitest';
import { eventually, rigs } from './rig.ts';

const { rig } = rigs();
const code = { version: '1', runtime: 'here', plugins: [] };

/** A client, and a worker in this process that answers with the request and its datasets. */
async function echo(test) {
  const cluster = await rig(test);
  const ended = new AbortController();
  const decode = vi.fn(String);
  const answer = async ({ request, datasets }) => Buffer.from([request, ...datasets].join(' '));
  const service = { abilities: { ...code, levels: ['any'] }, handler: { threads: 2, decode, answer } };
  const serving = serveRuns(cluster.url, { ...service, log: () => undefined, signal: ended.signal });
  const client = await openClient(cluster.url, { ...code, level: 'any' });
  test.onTestFinished(() => Promise.all([client.close(), serving, ended.abort()]));
  const ask = (request, datasets, threads = 1) =>
    client.ask({ request: Buffer.from(request), datasets, threads }).then(String);
  return { cluster, decode, ask };
}

it('sends a dataset once for many jobs, drops it when idle, and sends it again on need', async (test) => {
  const { cluster, decode, ask } = await echo(test);
  const dataset = { key: 'k', bytes: vi.fn(() => Buffer.from('rows')) };
  const replies = await Promise.all(['a', 'b', 'c'].map((request) => ask(request, [dataset])));
  test.expect([...replies, await ask('d', [dataset])]).toEqual(['a rows', 'b rows', 'c rows', 'd rows']);
  test.expect(dataset.bytes).toHaveBeenCalledTimes(1);

  const store = (await cluster.keys()).find((key) => key.endsWith(':store'));
  await eventually(async () => test.expect(await cluster.call('HKEYS', store)).toEqual(['needs']));
  test.expect(await ask('e', [dataset])).toBe('e rows');
  test.expect([dataset.bytes.mock.calls.length, decode.mock.calls.length]).toEqual([2, 1]);
});

it('fails a malformed job, and leaves the worker serving', async (test) => {
  const { cluster, ask } = await echo(test);
  await test.expect(ask('a', [], -1)).rejects.toThrow(/A job failed on \S+ It is not a job of tapecast.$/);
  const next = await openClient(cluster.url, { ...code, level: 'any' });
  test.expect(String(await next.ask({ request: Buffer.from('b'), datasets: [], threads: 1 }))).toBe('b');
  await next.close();
});

it("leaves others' keys alone", async (test) => {
  const { cluster, ask } = await echo(test);
  await cluster.call('SET', 'tapecast:notes', 'mine');
  await ask('a', [], -1).catch(() => undefined);
  await eventually(async () => test.expect(await cluster.keys()).toEqual(['tapecast:notes']));
});

it('serves many clients at once, each with its own answers', async (test) => {
  const { cluster } = await echo(test);
  const warned = vi.fn();
  process.on('warning', warned);
  test.onTestFinished(() => void process.off('warning', warned));
  const names = Array.from({ length: 15 }, (_, i) => `client ${i}`);
  const clients = await Promise.all(names.map(() => openClient(cluster.url, { ...code, level: 'any' })));
  const asked = clients.map((client, i) =>
    client.ask({
      request: Buffer.from('of'),
      datasets: [{ key: 'same', bytes: () => Buffer.from(names[i]) }],
      threads: 1,
    }),
  );
  test.expect((await Promise.all(asked)).map(String)).toEqual(names.map((name) => `of ${name}`));
  await Promise.all(clients.map((client) => client.close()));
  test.expect(warned).not.toHaveBeenCalled();
});
