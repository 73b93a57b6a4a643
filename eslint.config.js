import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

const root = import.meta.dirname;
const filesAndProcesses = ['node:fs', 'node:fs/*', 'node:child_process', 'node:worker_threads', 'node:net'];
const restricted = (...patterns) => ({ 'no-restricted-imports': ['error', { patterns }] });

/** A package imports only the workspaces that its package.json names, which is also where nx reads its graph. */
const boundaries = readdirSync(join(root, 'packages')).flatMap((name) => {
  const { dependencies, devDependencies, nx } = JSON.parse(
    readFileSync(join(root, 'packages', name, 'package.json'), 'utf8'),
  );
  const allowed = Object.keys({ ...dependencies });
  const inTests = Object.keys({ ...dependencies, ...devDependencies });
  const testsBundle = nx.targets.test?.inputs?.includes('bundled');
  return [
    {
      files: [`packages/${name}/**`],
      rules: restricted(
        {
          regex: `^(?=@tapecast/)(?!(${inTests.join('|')})(/[a-z-]+)?$)`,
          message: `Add it to the devDependencies of packages/${name}.`,
        },
        ...(testsBundle ? [] : [{ regex: '^tapecast(/|$)', message: 'These tests run before the bundle.' }]),
      ),
    },
    {
      files: [`packages/${name}/src/**`],
      rules: {
        'no-console': 'error',
        ...restricted(
          {
            regex: `^tapecast$|^(?=@tapecast/)(?!(${allowed.join('|')})(/define)?$)|^\\.\\./.*(/src/|/native/)`,
            message: `${name} may import only ${allowed.join(' and ')}, by package name.`,
          },
          ...(name === 'engine' ? [{ group: filesAndProcesses, message: 'The engine only computes.' }] : []),
        ),
      },
    },
  ];
});

const packageOf = (path) => /^(packages\/[^/]+|native|dist)\//.exec(relative(root, path))?.[1];

/** A pattern cannot tell where `../..` ends up, so this resolves the path. */
const entryPointsOnly = {
  create: (context) => ({
    'ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration'({ source }) {
      if (!String(source?.value).startsWith('.')) return;
      if (packageOf(join(dirname(context.filename), source.value)) !== packageOf(context.filename))
        context.report({ node: source, message: 'Import another package by its name, not by a path.' });
    },
  }),
};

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
    files: ['packages/**', 'tests/**', 'tools/*/test/**'],
    ignores: ['packages/*/src/**'],
    plugins: { tapecast: { rules: { 'entry-points-only': entryPointsOnly } } },
    rules: { 'tapecast/entry-points-only': 'error' },
  },
  {
    files: ['tools/studies/**'],
    rules: restricted({ regex: '^@tapecast/|/packages/', message: 'The studies use only the public SDK.' }),
  },
);
