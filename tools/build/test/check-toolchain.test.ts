import { chmodSync } from 'node:fs';
import { root, sandbox } from '@tapecast/testing';
import { expect, it } from 'vitest';

const { run, write, path } = sandbox();

it.each([
  [['cmake', 'make'], 1, /needs a C\+\+20 compiler.*\n.*apt-get install g\+\+/],
  [['g++', 'make'], 1, /needs CMake.*\n.*apt-get install cmake/],
  [['clang++', 'cmake', 'ninja'], 0, /^$/],
])('with only %j says what is left to install', (tools, status, message) => {
  const folder = tools.join('-');
  for (const tool of tools) chmodSync(write(`${folder}/${tool}`, '#!/bin/sh\n'), 0o755);
  const result = run(process.execPath, [`${root}tools/build/check-toolchain.js`], {
    env: { PATH: path(folder), CXX: '' },
  });
  expect(result.stderr).toMatch(message);
  expect(result.status).toBe(status);
});
