import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { forecast, read, serve } from 'tapecast';
import { describe, it } from 'vitest';
import { GATED, GATED_PLUGIN, rigs } from './rig.ts';

const { rig, path } = rigs();
const failsWith = async ({ expect }, client, message) =>
  expect(await client.ended).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(message) });

describe.concurrent('a run ends with a clear message', () => {
  it('without Redis', async (test) => {
    const { client } = await rig(test, { started: false });
    await failsWith(
      test,
      client(GATED),
      /^error: Redis at redis:\S+ cannot be reached: connect ECONNREFUSED.*\n$/,
    );
  });

  it('without a worker', async (test) => {
    const { client, keys } = await rig(test);
    await failsWith(test, client(GATED), /^error: No worker is connected to redis:\S+ Start one with/);
    test.expect(await keys()).toEqual([]);
  });

  it('if the workers serve another database', async (test) => {
    const { client, worker, url } = await rig(test);
    await worker();
    await failsWith(test, client(GATED, { redis: `${url}/1` }), /No worker is connected to redis:\S+\/1\./);
  });

  it("if the workers' plugin has other code", async (test) => {
    const { client, worker } = await rig(test);
    await worker({ plugin: GATED_PLUGIN.replace('slope * horizon', 'slope') });
    await failsWith(test, client(GATED), /can take this run. The worker has no plugin with the very code/);
  });

  it("if a worker's plugin is edited after it has started", async (test) => {
    const { client, worker } = await rig(test);
    appendFileSync(join((await worker()).cwd, 'copy.mjs'), '\n');
    await failsWith(test, client(GATED), /copy.mjs has changed under the worker. Restart the worker.\n$/);
  });

  it.for([
    [
      'Redis is gone for good',
      ({ server }) => server.kill('SIGKILL'),
      /did not recover: connect ECONNREFUSED/,
    ],
    ['Redis freezes', ({ server }) => server.kill('SIGSTOP'), /did not recover: no answer in 5 seconds/],
    [
      'Redis fills up',
      ({ call }) => call('CONFIG', 'SET', 'maxmemory', '1'),
      /is out of memory. Raise its maxmemory/,
    ],
    ['the last worker dies', (_, worker) => worker.kill('SIGKILL'), /The workers on \S+ have all gone/],
  ])('if %s', async ([, harm, message], test) => {
    const cluster = await rig(test);
    const worker = await cluster.worker();
    const client = cluster.client(GATED);
    await cluster.midJob(worker);
    await harm(cluster, worker);
    await failsWith(test, client, message);
  });

  it('if Redis is full at the start', async (test) => {
    const { client, keys } = await rig(test, { flags: ['--maxmemory', '1'] });
    await failsWith(test, client(GATED), /is out of memory/);
    test.expect(await keys()).toEqual([]);
  });

  it('if a job kills every worker that takes it', async (test) => {
    const cluster = await rig(test);
    await Promise.all([1, 2, 3, 4].map(() => cluster.worker({ env: { FATAL: 'process' } })));
    const client = cluster.client([...GATED, '--refit', 'never']);
    await failsWith(test, client, /A job failed on \S+ 3 workers have died on it/);
    test.expect(await cluster.keys()).toEqual([]);
  });

  it('if a job ends its thread, and the worker serves the next run', async (test) => {
    const cluster = await rig(test);
    await cluster.worker({ env: { FATAL: 'thread' } });
    await failsWith(test, cluster.client(GATED), /A job failed on \S+ worker exited with code: 1/);
    test.expect((await cluster.client(['forecast', 'A.csv', '--model', 'ridge']).ended).status).toBe(0);
  });
});

describe.concurrent('the password', () => {
  const password = 'se/cret@42';

  it.for(['URL', 'environment'])('logs in from the %s, and is in no output or log', async (source, test) => {
    const cluster = await rig(test, { password });
    cluster.openGate();
    const worker = await cluster.worker();
    const apart = { redis: `redis://127.0.0.1:${cluster.port}`, env: { TAPECAST_REDIS_PASSWORD: password } };
    const client = cluster.client(GATED, source === 'URL' ? {} : apart);
    const output = await client.output();
    await cluster.kill(cluster.server);
    await cluster.kill(worker, 'SIGTERM');
    test.expect(JSON.stringify([output, client.said, await worker.ended])).not.toMatch(/cret(@|%40)42/);
  });

  it.for([':wrong-secret@', ''])('is refused at once, and is in no error: "%s"', async (login, test) => {
    const { port } = await rig(test, { password });
    const redis = `redis://${login}127.0.0.1:${port}`;
    for (const call of [async () => forecast(await read(path('A.csv')), { redis }), () => serve({ redis })]) {
      const error = await call().catch((error) => error);
      test
        .expect(error)
        .toMatchObject({ code: 'cluster-failed', message: test.expect.stringMatching(/refused the login/) });
      test.expect(inspect(error, { depth: Infinity, showHidden: true })).not.toMatch(/secret/);
    }
  });
});
