// An entry of its own, so that only those who use TensorFlow.js need its types.
export { defineTfjsModel, type TfjsModel } from '@tapecast/tfjs/define';
