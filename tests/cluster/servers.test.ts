import { spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { root } from '@tapecast/testing';
import { describe, it } from 'vitest';
import { freePort, printed } from '../../tools/bench/redis-server.ts';
import { eventually, GATED, rigs } from './rig.ts';

const { rig, path } = rigs();
const PASSWORD = 'hush-hush';

/** The user of the manual, with the rights changed. Gives the URL that logs in as that user. */
async function user({ call, port }, ...changes) {
  const [line] = /^ACL SETUSER .*/m.exec(readFileSync(join(root, 'docs/cluster.md'), 'utf8'));
  await call(...line.replace('>password', `>${PASSWORD}`).split(' '), ...changes);
  return `redis://tapecast:${PASSWORD}@127.0.0.1:${port}`;
}

/** A run fails with one line that matches. A worker logs one that does, and then exits or keeps trying. */
async function bothSay({ expect }, cluster, message, { redis = cluster.url, env, waits = false } = {}) {
  const client = cluster.client(GATED, { redis, env });
  const worker = await cluster.worker({ redis, env, awaited: waits ? 'Trying again' : 'error:' });
  const { status, stderr } = await client.ended;
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: Redis at .*\n$/)]);
  if (!waits)
    expect(await worker.ended).toMatchObject({ status: 1, stderr: expect.stringMatching(/^error: .*\n$/) });
  for (const said of [stderr, worker.said.stderr]) {
    expect(said).toMatch(message);
    expect(said).not.toContain(PASSWORD);
  }
}

/** A run succeeds, and neither it nor its worker has anything to complain of. */
async function works({ expect }, cluster, options, meanwhile = () => undefined) {
  const worker = await cluster.worker(options);
  const client = cluster.client(GATED, options);
  await cluster.midJob(worker);
  await meanwhile();
  cluster.openGate();
  expect(await client.ended).toMatchObject({ status: 0, stderr: '' });
  await eventually(() => expect(worker.said.stderr).toMatch(/left after/));
  expect(worker.said.stderr).toMatch(/^.*Serving.*\n.*joined.\n.*left after.*\n$/);
  return worker;
}

describe.concurrent('TLS', () => {
  it('works with a trusted certificate', async (test) => {
    const cluster = await rig(test, { tls: {} });
    await works(test, cluster, { env: cluster.trust });
  });

  it('says how to trust a certificate', async (test) =>
    bothSay(test, await rig(test, { tls: {} }), /not trusted: self-signed.*NODE_EXTRA_CA_CERTS/));

  it('leaves a caller alive who has caught that error', async (test) => {
    const { launch, url, folder } = await rig(test, { tls: {} });
    const script = join(folder, 'caller.mjs');
    writeFileSync(
      script,
      `import { forecast, read, serve } from '${pathToFileURL(join(root, 'dist/index.js'))}';
      const [data, redis] = [await read('${path('A.csv')}'), '${url}'];
      for (let i = 0; i < 5; i++) await forecast(data, { redis }).catch(({ code }) => console.log(code));
      await serve({ redis, threads: 1 }).catch(({ code }) => console.log(code));`,
    );
    test
      .expect(await launch([], { script }).ended)
      .toMatchObject({ status: 0, stdout: 'cluster-failed\n'.repeat(6), stderr: '' });
  });

  it('says that the certificate is for another host', async (test) => {
    const cluster = await rig(test, { tls: { name: 'IP:127.0.0.2' } });
    await bothSay(test, cluster, /certificate for another host/, { env: cluster.trust });
  });

  it('says that the server wants a client certificate', async (test) => {
    const cluster = await rig(test, { tls: {}, flags: ['--tls-auth-clients', 'yes'] });
    const client = cluster.client(GATED, { env: cluster.trust });
    await cluster.worker({ env: cluster.trust, awaited: 'tls-auth-clients' });
    test.expect((await client.ended).stderr).toMatch(/^error: .*tls-auth-clients.*\n$/);
  });

  it.for([
    ['redis', {}, /start the URL with rediss:/],
    ['rediss', undefined, /start the URL with redis:/],
  ])('says that %s:// is the wrong scheme', async ([scheme, tls, message], test) => {
    const cluster = await rig(test, { tls });
    await bothSay(test, cluster, message, { redis: `${scheme}://127.0.0.1:${cluster.port}`, waits: true });
  });
});

describe.concurrent('maxclients', () => {
  // A worker's two connections come first, then the run's two, then the one on which the worker waits for jobs.
  it.for(
    [2, 3, 4].flatMap((most) => [
      [most, 'plain'],
      [most, 'TLS'],
    ]),
  )('is named when it is %d, over %s', async ([most, kind], test) => {
    const cluster = await rig(test, { tls: kind === 'TLS' && {}, flags: ['--maxclients', String(most)] });
    const env = kind === 'TLS' ? cluster.trust : {};
    const worker = await cluster.worker({ env });
    const { status, stderr } = await cluster.client(GATED, { env }).ended;
    const message =
      kind === 'TLS' ? /^error: .*Check its maxclients.*\n$/ : /^error: .*Raise its maxclients.*\n$/;
    test.expect([status, stderr]).toEqual([1, test.expect.stringMatching(message)]);
    await cluster.kill(worker, 'SIGTERM');
    test.expect((await worker.ended).stderr).toMatch(/^(\S+Z .*\n)+$/);
  });

  it('is named by a run and a worker if it leaves no room for the worker', async (test) => {
    const cluster = await rig(test, { flags: ['--maxclients', '1'] });
    await bothSay(test, cluster, /Raise its maxclients/, { redis: `${cluster.url}/1` });
    await cluster.call('CONFIG', 'SET', 'maxclients', '3');
    test
      .expect((await cluster.client(GATED).ended).stderr)
      .toMatch(/No worker can connect.*Raise its maxclients/);
  });

  it('does not fail a run that another worker can serve', async (test) => {
    const cluster = await rig(test, { flags: ['--maxclients', '7'] });
    const workers = await cluster.workers();
    const client = cluster.client(GATED);
    await eventually(() => test.expect(workers.map(({ said }) => said.stderr).join()).toMatch(/maxclients/));
    cluster.openGate();
    test.expect((await client.ended).status).toBe(0);
  });
});

describe.concurrent('a server', () => {
  it('with an idle timeout lets long jobs finish, and keeps idle workers', async (test) => {
    const cluster = await rig(test, { flags: ['--timeout', '1'] });
    const { said } = await works(test, cluster, {}, () => sleep(4000));
    await sleep(3000);
    test.expect((await cluster.client(GATED).ended).status).toBe(0);
    test.expect(said.stderr).not.toMatch(/cannot/);
  });

  it("works for the manual's user", async (test) => {
    const cluster = await rig(test);
    await works(test, cluster, { redis: `${await user(cluster)}/2` });
    const denied = (await cluster.call('ACL', 'LOG')).map((entry) => entry[entry.indexOf('object') + 1]);
    test.expect(denied).toEqual([]);
  });

  it.for(['resetchannels', 'resetkeys', '-publish', '-@write'])(
    'names the rights for a user with %s',
    async (change, test) => {
      const cluster = await rig(test);
      await bothSay(test, cluster, /denies this user.*ACL SETUSER.*&tapecast:\*/, {
        redis: await user(cluster, change),
      });
    },
  );

  it.for(['-@scripting', '-rpoplpush'])(
    'names the rights if only the worker has %s',
    async (change, test) => {
      const cluster = await rig(test);
      await cluster.worker({ redis: await user(cluster, change) });
      test
        .expect((await cluster.client(GATED).ended).stderr)
        .toMatch(/^error: .*denies this user.*ACL SETUSER/);
    },
  );

  it.for(['', '/1'])('of a Redis Cluster is named as one: "%s"', async (database, test) => {
    const flags = ['--cluster-enabled', 'yes', '--cluster-port', String(await freePort())];
    const cluster = await rig(test, { flags });
    await bothSay(test, cluster, /part of a Redis Cluster/, { redis: cluster.url + database });
  });

  it('that is a Sentinel is named as one', async (test) => {
    const cluster = await rig(test, { started: false });
    const config = join(cluster.folder, 'sentinel.conf');
    writeFileSync(config, `port ${cluster.port}\nbind 127.0.0.1\n`);
    const sentinel = spawn('redis-server', [config, '--sentinel']);
    test.onTestFinished(() => cluster.kill(sentinel));
    await printed(sentinel, 'Sentinel ID');
    await bothSay(test, cluster, /is a Sentinel/);
  });

  it('that is a replica is named as one', async (test) => {
    const { port } = await rig(test);
    const cluster = await rig(test, { flags: ['--replicaof', '127.0.0.1', String(port)] });
    await bothSay(test, cluster, /read-only replica. Give the URL of its primary/, { waits: true });
  });

  it('that is read-only for a while does not fail the run', async (test) => {
    const [{ port }, cluster] = [await rig(test), await rig(test)];
    const worker = await cluster.worker();
    const client = cluster.client(GATED);
    await cluster.midJob(worker);
    await cluster.call('REPLICAOF', '127.0.0.1', port);
    cluster.openGate();
    await eventually(() => test.expect(worker.said.stderr).toMatch(/read-only replica/));
    await cluster.call('REPLICAOF', 'NO', 'ONE');
    test.expect((await client.ended).status).toBe(0);
  });

  it('that is loading is named as such', async (test) => {
    const flags = ['--enable-debug-command', 'yes', '--key-load-delay', '100000'];
    const cluster = await rig(test, {
      flags: [...flags, '--loading-process-events-interval-bytes', '1024', '--rdbcompression', 'no'],
    });
    await cluster.call('DEBUG', 'POPULATE', 1000, 'key', 2000);
    cluster.call('DEBUG', 'RELOAD').catch(() => undefined);
    await eventually(async () => test.expect(await cluster.call('INFO')).toMatch(/^loading:1/m));
    await bothSay(test, cluster, /is still loading/, { waits: true });
  });

  it.for([
    ['--databases', '1', /no database of that number/, false],
    ['--min-replicas-to-write', '1', /min-replicas-to-write/, true],
  ])('with %s %s names the setting', async ([flag, value, message, waits], test) => {
    const cluster = await rig(test, { password: PASSWORD, flags: [flag, value] });
    await bothSay(test, cluster, message, { redis: `${cluster.url}/1`, waits });
  });

  it('without RESP3 is told to upgrade', async (test) => {
    const cluster = await rig(test, { password: PASSWORD, flags: ['--rename-command', 'hello', ''] });
    await bothSay(test, cluster, /Use Redis 6.2 or later/);
  });
});
