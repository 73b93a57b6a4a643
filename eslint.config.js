import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** Imports point one way: each package names the workspaces that it may use. */
const mayImport = {
  cli: ['sdk', 'words'],
  sdk: ['cluster', 'engine', 'io', 'report', 'tfjs', 'words'],
  cluster: ['engine', 'words'],
  report: ['engine', 'words'],
  words: ['engine'],
  io: ['engine'],
  tfjs: ['engine'],
  engine: ['native'],
};
const filesAndProcesses = ['node:fs', 'node:fs/*', 'node:child_process', 'node:worker_threads', 'node:net'];

const boundaries = Object.entries(mayImport).map(([name, allowed]) => ({
  files: [`packages/${name}/src/**`],
  rules: {
    'no-console': 'error',
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          {
            regex: `^tapecast$|^@tapecast/(?!(${allowed.join('|')})(/define)?$)|^\\.\\./.*(/src/|/native/)`,
            message: `${name} may import only ${allowed.join(' and ')}, by package name.`,
          },
          ...(name === 'engine' ? [{ group: filesAndProcesses, message: 'The engine only computes.' }] : []),
        ],
      },
    ],
  },
}));

export default defineConfig(
  { ignores: ['build', 'dist', '.nx'] },
  js.configs.recommended,
  {
    extends: [tseslint.configs.strict],
    languageOptions: { globals: { process: 'readonly', URL: 'readonly' } },
  },
  {
    files: ['native/*.ts', 'packages/*/src/**/*.ts', 'tools/{bench,docs,studies}/**/*.ts'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  boundaries,
  {
    files: ['tools/studies/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ regex: '^@tapecast/|/packages/', message: 'The studies use only the public SDK.' }] },
      ],
    },
  },
);
