// What the generator of the docs needs. The program itself starts in main.ts.
export { createProgram } from './program.ts';
export { modelOptionGroups, stageOptionRows } from './screen/model-options.ts';
