// What an engine programmer wants of a file: all its entry points, whether they fit together, and structs for the host.

export {
  compileEntry,
  entryPointsOf,
  movingRegisters,
  type CompiledEntry,
  type MovingRegister,
} from './entries.ts';
export * from './header.ts';
export * from './host.ts';
export * from './linkage.ts';
