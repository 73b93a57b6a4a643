// Builds @tensorflow/tfjs-node against conda-forge's libtensorflow, for the tests and benchmarks that need it.
// Needs Linux and micromamba. The library goes into TAPECAST_LIBTENSORFLOW, or build/libtensorflow.
import './dependencies.js';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { root, run } from './run.js';

const name = '@tensorflow/tfjs-node';
const library = resolve(process.env.TAPECAST_LIBTENSORFLOW ?? join(root, 'build/libtensorflow'));
// npm installs no optional peer without saving it, so it gets a folder of its own, which also outlives `npm ci`.
const prefix = join(root, 'build/tfjs-node');
const installed = join(prefix, 'node_modules', name);

/**
 * @param {string} target
 * @param {string} path
 */
function link(target, path) {
  rmSync(path, { recursive: true, force: true });
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path);
}

const binding = join(installed, 'lib/napi-v8');
if (
  spawnSync(process.execPath, ['--eval', `require('./tfjs_binding.node')`], { cwd: binding }).status !== 0
) {
  if (!existsSync(join(library, 'lib/libtensorflow.so'))) {
    run('micromamba', ['create', '-yq', '-p', library, '-c', 'conda-forge', 'libtensorflow=2.15.0']);
  }
  // The repository's own tfjs is linked in, since a second copy would have other classes.
  const packages = [`${name}@4.22.0`, join(root, 'node_modules/@tensorflow/tfjs')];
  run('npm', [
    'install',
    '--prefix',
    prefix,
    '--ignore-scripts',
    '--no-audit',
    '--loglevel=error',
    ...packages,
  ]);
  for (const folder of ['lib', 'include']) link(join(library, folder), join(installed, 'deps', folder));
  // `npm exec` puts npm's own node-gyp on the path.
  const defines = '-Dmodule_name=tfjs_binding -Dmodule_path="$BINDING" -Dnapi_build_version=8';
  run('npm', ['exec', '--call', `node-gyp rebuild --silent --jobs max -C "$PACKAGE" -- ${defines}`], {
    PACKAGE: installed,
    BINDING: binding,
  });
}
link(installed, join(root, 'node_modules', name));
