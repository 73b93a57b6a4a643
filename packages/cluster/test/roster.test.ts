import { expect, it } from 'vitest';

const code = { version: '1.0.0', runtime: 'Node 22 on x64', plugins: ['a'] };
const able = { ...code, id: 'one', threads: 4, levels: ['baseline', 'avx2', 'avx512'], plugins: ['b', 'a'] };
const newRoster = () => new Roster({ ...code, level: 'avx2' }, 'redis://h');
const hearFor = (roster, beats, ...greetings) => {
  for (let beat = 0; beat < beats; beat++) {
    greetings.forEach((greeting) => roster.hear(greeting));
    roster.beat();
  }
};

it('counts the threads of the workers that can take the run, until they leave or fall silent', () => {
  const roster = newRoster();
  const others = [
    { ...able, id: 'two' },
    { ...able, id: 'three' },
    { ...able, id: 'old', version: '0.9.0' },
  ];
  hearFor(roster, 100, able, ...others);
  expect(roster.threads).toBe(12);
  roster.hear({ ...able, id: 'two', threads: 0 });
  expect(roster.threads).toBe(8);
  hearFor(roster, 6, able);
  expect(roster.threads).toBe(4);
  expect(() => hearFor(roster, 20)).toThrow(/have all gone/);
});

it.each([
  [{ version: '0.9.0' }, /needs tapecast 1.0.0, but the worker has 0.9.0/],
  [{ runtime: 'Node 20 on x64' }, /needs Node 22 on x64, but the worker has Node 20 on x64/],
  [{ levels: ['baseline'] }, /level avx2, but the worker has only baseline. .* TAPECAST_SIMD/],
  [{ plugins: ['b'] }, /no plugin with the very code of the run's plugin 1/],
])('says why a worker with %j cannot take the run', (difference, message) => {
  expect(() => hearFor(newRoster(), 6, { ...able, ...difference })).toThrow(message);
});
