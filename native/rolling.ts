export interface RollingKernels {}
