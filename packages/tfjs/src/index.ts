export { exportFiles } from './export/files.ts';
export { missingTfjs } from './load.ts';
