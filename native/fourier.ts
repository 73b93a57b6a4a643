export interface FourierKernels {}
