// The words that all of the engine uses. A change here rebuilds most of it.

export type Severity = 'error' | 'warning' | 'note';
export type Stage = 'frontend' | 'upgrade' | 'optimizer' | 'backend';
export type Origin = 'llvm' | 'dxstep';
export type Language = 'hlsl' | 'ir' | 'bitcode' | 'container' | 'log';
