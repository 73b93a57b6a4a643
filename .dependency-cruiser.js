/** The engine's top folders, lowest first. */
const LAYERS = ['numeric', 'series', 'stats', 'scoring', 'features', 'models', 'backtest', 'workflows'];
const ENGINE = '^packages/engine/src';
const IN_LAYER = `${ENGINE}/(?:${LAYERS.join('|')})/`;
/** Their own files are shared by their subfolders. Elsewhere a folder's own files build on its subfolders. */
const SHARING = `${ENGINE}/(?:numeric|stats/classical)`;

const rule = (name, from, to, more = {}) => ({ name, severity: 'error', from, to, ...more });

export default {
  forbidden: [
    rule('no-file-cycle', { path: ENGINE }, { circular: true }),
    rule('no-folder-cycle', { path: `${ENGINE}/` }, { circular: true }, { scope: 'folder' }),
    rule('only-layers', { pathNot: `${IN_LAYER}|${ENGINE}/index.ts$` }, {}),
    rule('imports-only-layers', { path: ENGINE }, { pathNot: IN_LAYER }),
    ...LAYERS.slice(0, -1).map((layer, i) =>
      rule(
        `${layer}-imports-a-higher-layer`,
        { path: `${ENGINE}/${layer}/` },
        { path: `${ENGINE}/(${LAYERS.slice(i + 1).join('|')})/` },
      ),
    ),
    // A folder's cycle with its own subfolder is none to the rule above.
    rule('shared-file-imports-a-subfolder', { path: `(${SHARING})/[^/]+$` }, { path: '$1/[^/]+/' }),
    ...[1, 2, 3].map((depth) => {
      const below = `${'/[^/]+'.repeat(depth)}/[^/]+$`;
      return rule(
        `subfolder-${depth}-deep-imports-its-parent`,
        { path: `(${ENGINE}/.+)${below}`, pathNot: `${SHARING}${below}` },
        { path: '$1/[^/]+$' },
      );
    }),
  ],
  options: { includeOnly: ENGINE, tsPreCompilationDeps: true },
};
