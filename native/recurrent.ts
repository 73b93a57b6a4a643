export interface RecurrentKernels {}
