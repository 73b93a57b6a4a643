import { inspect } from 'node:util';
import { expect, it, vi } from 'vitest';
import { addressOf } from '../src/address.ts';

it('reads a URL, and shows it without its login', () => {
  expect(addressOf('rediss://ann:p%2Fw@queue.example:6380/3')).toMatchObject({
    shown: 'rediss://queue.example:6380/3',
    db: 3,
    options: {
      host: 'queue.example',
      port: 6380,
      username: 'ann',
      password: 'p/w',
      tls: { servername: 'queue.example' },
    },
  });
  expect(addressOf('redis://[::1]')).toMatchObject({
    db: 0,
    options: { host: '::1', port: 6379, tls: undefined },
  });
});

it('takes the password from the environment if the URL has none', ({ onTestFinished }) => {
  vi.stubEnv('TAPECAST_REDIS_PASSWORD', 'apart');
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(['redis://h', 'redis://:own@h'].map((url) => addressOf(url).options.password)).toEqual([
    'apart',
    'own',
  ]);
});

it('hides the password where a server repeats it', () => {
  expect(addressOf('redis://:secret@h').quote(new Error('unknown command, with args: secret.'))).toBe(
    'unknown command, with args: ***',
  );
});

it.each([
  'secret',
  'host:6379',
  'http://:secret@host',
  'redis://',
  'redis://:secret',
  'redis://:secret@host:port',
  'redis://:secret%@host',
  'redis://ann:12/secret@host',
  'redis://ann:12#secret@host',
  'redis://host?password=secret',
])('refuses %s without repeating it', (url) => {
  let error;
  try {
    addressOf(url);
  } catch (thrown) {
    error = thrown;
  }
  expect(error).toMatchObject({
    code: 'bad-option',
    message: expect.stringMatching(/^`redis` must be a URL/),
  });
  expect(inspect(error)).not.toMatch(/secret/);
});
