// A library as a pipeline of ray tracing: do its shaders fit its subobjects, and is anything left for a linker?

import type { RootSignature } from '../../schema/container.ts';
import type { Library, LibraryFunction, LibrarySubobject } from '../../schema/library.ts';
import type { Run } from '../core/run.ts';
import type { CompiledEntry } from './entries.ts';
import { checkRoot } from './root.ts';
import type { Fault } from './varyings.ts';

/** What the RDAT part of the run's container lists; null if it has none. */
export async function libraryOf(run: Run, signal?: AbortSignal): Promise<Library | null> {
  const { container, engine } = run;
  return container ? engine.call('library', {}, { files: { container }, signal }) : null;
}

const isHitGroup = ({ type }: LibrarySubobject): boolean => type.endsWith('HitGroup');
const isAssociation = ({ type }: LibrarySubobject): boolean =>
  type === 'SubobjectToExportsAssociation';

/** The one that is associated with the shader or its hit group, or else one that is associated with nothing. */
function applying(
  { subobjects }: Library,
  shader: string,
  type: string,
): LibrarySubobject | undefined {
  const groups = subobjects.filter((one) => isHitGroup(one) && one.names.includes(shader));
  const own = [shader, ...groups.map(({ name }) => name)];
  const targets = ({ name }: LibrarySubobject): string[] =>
    subobjects
      .filter((one) => isAssociation(one) && one.names[0] === name)
      .flatMap(({ names }) => names.slice(1));
  const candidates = subobjects.filter((one) => one.type === type);
  return (
    candidates.find((one) => targets(one).some((name) => own.includes(name))) ??
    candidates.find((one) => targets(one).length === 0)
  );
}

/** The names in hit groups and associations. */
export function checkSubobjects({ functions, subobjects }: Library): Fault[] {
  const stages = new Map(functions.map(({ name, stage }) => [name, stage]));
  const declared = new Set(subobjects.map(({ name }) => name));
  return subobjects.flatMap((one) =>
    one.names.flatMap((name, index): Fault[] => {
      const wanted = isHitGroup(one) && ['anyhit', 'closesthit', 'intersection'][index];
      if (name === '' && wanted !== 'intersection') return [];
      if (wanted && stages.get(name) !== wanted)
        return [[one.name, `${one.name} names "${name}", which is no ${wanted} shader here.`]];
      return wanted || declared.has(name) || (index > 0 && stages.has(name))
        ? []
        : [[one.name, `${one.name} names "${name}", which the library lacks.`]];
    }),
  );
}

/** A shader's sizes, and the functions that it imports. */
export function checkState(library: Library, shader: LibraryFunction): Fault[] {
  const { name, stage, payloadBytes, attributeBytes, imports } = shader;
  const config = applying(library, name, 'RaytracingShaderConfig');
  const sizes = [
    ['payload', stage === 'callable' ? 0 : payloadBytes],
    ['attributes', attributeBytes],
  ] as const;
  return [
    ...sizes.flatMap(([what, bytes], index): Fault[] => {
      const most = config?.numbers[index] ?? Infinity;
      return config && bytes > most
        ? [
            [
              config.name,
              `${name} takes ${bytes} bytes of ${what}, and ${config.name} allows ${most}.`,
            ],
          ]
        : [];
    }),
    ...imports.map((callee): Fault => [callee, `${name} calls ${callee}, which has no body here.`]),
  ];
}

/** A shader's resources, against its global and its local root signature together. */
export function checkResources(
  library: Library,
  shader: LibraryFunction,
  { entry, trace }: CompiledEntry,
): Fault[] {
  const bindings = trace.bindings.filter(({ name }) => shader.resources.includes(name));
  const faults = bindings
    .filter(({ register }) => register === null)
    .map(({ name }): Fault => [
      name,
      `${name} is used by ${shader.name}, and has no register: give it one, or use -auto-binding-space.`,
    ]);
  const [global, local] = ['GlobalRootSignature', 'LocalRootSignature'].map(
    (type) => applying(library, shader.name, type)?.rootSignature,
  );
  // Without a global one, the application provides it.
  if (!global) return faults;
  const both: RootSignature = {
    ...global,
    parameters: [...global.parameters, ...(local?.parameters ?? [])],
    samplers: [...global.samplers, ...(local?.samplers ?? [])],
  };
  const heap = trace.heap?.filter((one) => shader.features.includes(`${one.heap}Indexing`));
  return [...faults, ...checkRoot(both, { entry, trace: { ...trace, bindings, heap } })];
}
