// What an engine programmer wants of a file: all its entry points, whether they fit together, and structs for the host.

export {
  compileEntry,
  entryPointsOf,
  isEntryOf,
  lacksSignatures,
  type CompiledEntry,
} from './entries.ts';
export { cppHeader } from './header.ts';
export * from './host.ts';
export { libraryOf } from './library.ts';
export * from './linkage.ts';
export * from './registers.ts';
