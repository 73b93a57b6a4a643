import { describe, it } from 'vitest';
import { eventually, GATED, rigs } from './rig.ts';

const { rig } = rigs();
let local;

/** Does the harm while both workers are in a job. It may give another client to take the output from. */
async function survives(test, harm, options) {
  const cluster = await rig(test, options);
  const workers = await cluster.workers();
  const client = cluster.client(GATED, { out: 'run' });
  await cluster.midJob(...workers);
  const finisher = (await harm({ cluster, workers, client })) ?? client;
  cluster.openGate();
  const output = await finisher.output();
  test.expect(await cluster.keys()).toEqual([]);
  test.expect(output).toEqual(await (local ??= cluster.local(GATED)));
  return workers;
}

describe.concurrent('the output is the local one, and Redis is left empty,', () => {
  it('when a worker is killed in a job', (test) =>
    survives(test, ({ cluster, workers }) => cluster.kill(workers[0])));

  it('when a worker freezes in a job', (test) =>
    survives(test, ({ workers }) => void workers[0].kill('SIGSTOP')));

  it.for(['SIGINT', 'SIGTERM'])('when a worker hands its job back on %s', async (signal, test) => {
    await survives(test, async ({ cluster, workers }) => {
      await cluster.kill(workers[0], signal);
      test.expect((await workers[0].ended).stderr).toMatch(/left after \d+ job.*\n.*Stopped.\n$/);
      test.expect((await cluster.keys()).filter((key) => key.endsWith(':lock'))).toHaveLength(1);
    });
  });

  it.for([
    ['nothing', []],
    ['all', ['--appendonly', 'yes', '--appendfsync', 'always']],
  ])('when Redis restarts and has kept %s', async ([, flags], test) => {
    const restart = async ({ cluster, workers }) => {
      await cluster.kill(cluster.server);
      await eventually(() => workers.forEach(({ said }) => test.expect(said.stderr).toMatch(/Trying again/)));
      await cluster.start();
    };
    const [{ said }] = await survives(test, restart, { flags });
    await eventually(() => test.expect(said.stderr).toMatch(/Serving[^]*cannot be reached[^]*Serving/));
  });

  it('when Redis is emptied', (test) =>
    survives(test, async ({ cluster }) => void (await cluster.call('FLUSHALL'))));

  it('when Redis drops the waiting jobs', (test) =>
    survives(test, async ({ cluster }) => {
      const waiting = async () => (await cluster.keys()).find((key) => key.endsWith(':wait')) ?? 'none';
      await eventually(async () => test.expect(await cluster.call('DEL', await waiting())).toBe(1));
    }));

  it.for(['SIGKILL', 'SIGINT'])('when the client ends by %s and is rerun', (signal, test) =>
    survives(test, async ({ cluster, workers, client }) => {
      await cluster.kill(client, signal);
      await eventually(async () => test.expect(await cluster.keys()).toEqual([]));
      await eventually(() => workers.forEach(({ said }) => test.expect(said.stderr).toMatch(/left after/)));
      cluster.forgetMarks();
      const rerun = cluster.client(GATED, { out: 'run' });
      // The gate is still shut, so the first run's fits must have been stopped.
      await cluster.midJob(...workers);
      return rerun;
    }),
  );

  it('when client and workers are all killed, and others start', (test) =>
    survives(test, async ({ cluster, workers, client }) => {
      await Promise.all([...workers, client].map((child) => cluster.kill(child)));
      test.expect(await cluster.keys()).not.toEqual([]);
      await cluster.worker();
      return cluster.client(GATED, { out: 'run' });
    }));

  it('when the client is suspended for longer than its lease', (test) =>
    survives(test, async ({ cluster, client }) => {
      client.kill('SIGSTOP');
      await eventually(async () => test.expect(await cluster.keys()).toEqual([]));
      client.kill('SIGCONT');
    }));
});

it('lets a worker start before Redis', async (test) => {
  const cluster = await rig(test, { started: false });
  const { said } = await cluster.worker({ awaited: 'Trying again' });
  await cluster.start();
  await eventually(() =>
    test.expect(said.stderr).toMatch(/cannot be reached: connect ECONNREFUSED.*\n.*Serving/),
  );
});
