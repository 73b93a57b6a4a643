import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { peersFolder, root } from './paths.ts';

export interface Command {
  file: string;
  args: string[];
  env?: NodeJS.ProcessEnv;
  cwd?: string;
}

const environments = {
  torch: {
    packages: ['pytorch=*=cpu_mkl*', 'numpy'],
    modules: ['torch'],
  },
  job: { packages: ['pytorch=*=cpu_mkl*', 'pandas<3'], modules: ['torch', 'pandas'] },
  keras: { packages: ['tensorflow-cpu'], modules: ['tensorflow', 'keras'] },
  sci: {
    packages: ['pandas', 'polars', 'bottleneck', 'scikit-learn', 'statsmodels'],
    modules: ['pandas', 'polars', 'bottleneck', 'sklearn', 'statsmodels'],
  },
  xgb: { packages: ['py-xgboost=*=cpu*'], modules: ['xgboost'] },
  sf: { packages: ['statsforecast'], modules: ['statsforecast'] },
  arch: { packages: ['arch-py', 'pandas<3'], modules: ['arch'] },
  r: { packages: ['r-forecast', 'r-jsonlite'], modules: ['forecast', 'jsonlite'] },
};

export function installPeers(): void {
  for (const [name, { packages }] of Object.entries(environments)) {
    const args = ['create', '-q', '-y', '-p', join(peersFolder, name), '-c', 'conda-forge', ...packages];
    if (spawnSync('micromamba', args, { stdio: ['ignore', 2, 2] }).status !== 0) {
      throw new Error(`Could not install the ${name} peers. This needs micromamba on the PATH.`);
    }
  }
  const tfjs = spawnSync(process.execPath, [join(root, 'tools/build/tfjs-node.js')], {
    stdio: ['ignore', 2, 2],
  });
  if (tfjs.status !== 0) throw new Error('Could not build tfjs-node.');
}

export function hasTfjsNode(): boolean {
  return existsSync(join(root, 'node_modules/@tensorflow/tfjs-node/lib'));
}

/** The command that runs one of tools/bench/peers, named by its stem, or undefined if its libraries are not installed. */
export function peerCommand(
  environment: keyof typeof environments,
  script: string,
  args: string[],
): Command | undefined {
  const isR = environment === 'r';
  const file = join(peersFolder, environment, isR ? 'bin/Rscript' : 'bin/python');
  const probe = isR
    ? ['-e', 'find.package(commandArgs(TRUE))']
    : ['-c', 'import importlib.util, sys; sys.exit(not all(map(importlib.util.find_spec, sys.argv[1:])))'];
  if (spawnSync(file, [...probe, ...environments[environment].modules]).status !== 0) return undefined;
  const env = {
    ...process.env,
    PYTHONDONTWRITEBYTECODE: '1',
    TF_CPP_MIN_LOG_LEVEL: '3',
    // The peers' best settings: BLAS picks its own kernel, and freed memory is kept, not faulted in again.
    OPENBLAS_CORETYPE: undefined,
    OPENBLAS_L2_SIZE: undefined,
    MALLOC_MMAP_THRESHOLD_: String(2 ** 30),
    MALLOC_TRIM_THRESHOLD_: String(2 ** 31),
  };
  const cwd = join(root, 'tools/bench/peers');
  return { file, args: [join(cwd, `${script}.${isR ? 'R' : 'py'}`), ...args], env, cwd };
}

/** Runs a peer's script once, and gives the JSON that it prints. */
export function peerOutput(
  name: Parameters<typeof peerCommand>[0],
  script: string,
  parameters: object,
): unknown {
  const peer = peerCommand(name, script, [JSON.stringify(parameters)]);
  if (!peer) throw new Error('The peers are not installed. Run: npm run bench -- --install');
  return JSON.parse(execFileSync(peer.file, peer.args, { env: peer.env, encoding: 'utf8' }));
}
