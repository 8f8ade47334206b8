// A stage against a root signature, which may be that of another stage.

import type { Binding } from '../../schema/bindings.ts';
import type { RootParameter, RootRange, RootSignature } from '../../schema/container.ts';
import { describeRegisters } from '../tables/words.ts';
import type { CompiledEntry } from './entries.ts';
import { signaturesIn, type Fault } from './varyings.ts';

/** A root flag that a stage needs, by LLVM's name and by HLSL's. */
export interface NeededFlag {
  name: string;
  spelling: string;
  reason: string;
}

export function neededFlags(stage: CompiledEntry): NeededFlag[] {
  const heaps = new Set(stage.trace.heap?.map(({ heap }) => heap));
  const readsVertices =
    stage.entry.stage === 'vertex' &&
    signaturesIn(stage).inputs.some(({ systemValue }) => systemValue === null);
  return [
    readsVertices && {
      name: 'AllowInputAssemblerInputLayout',
      spelling: 'ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT',
      reason: 'takes vertex attributes',
    },
    heaps.has('ResourceDescriptorHeap') && {
      name: 'CBVSRVUAVHeapDirectlyIndexed',
      spelling: 'CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED',
      reason: 'indexes ResourceDescriptorHeap',
    },
    heaps.has('SamplerDescriptorHeap') && {
      name: 'SamplerHeapDirectlyIndexed',
      spelling: 'SAMPLER_HEAP_DIRECTLY_INDEXED',
      reason: 'indexes SamplerDescriptorHeap',
    },
  ].filter((flag) => flag !== false);
}

/** As in DXC, an unbounded array needs only its first register. */
function covers(range: RootRange, binding: Binding): boolean {
  const skipped = (binding.register ?? -1) - range.register;
  return (
    range.class === binding.class &&
    range.space === binding.space &&
    skipped >= 0 &&
    skipped + (binding.count ?? 1) <= (range.count ?? Infinity)
  );
}

function misfit(
  parameter: RootParameter,
  binding: Binding,
  { trace }: CompiledEntry,
): string | undefined {
  const { name, kind, counter } = binding;
  if (parameter.type === 'Constants32Bit') {
    const size = trace.cbuffers.find((cbuffer) => cbuffer.name === name)?.size ?? 0;
    const words = Math.ceil(size / 4);
    return words > parameter.words
      ? `needs ${words} root constants, and has ${parameter.words}`
      : undefined;
  }
  if (parameter.type !== 'SRV' && parameter.type !== 'UAV') return undefined;
  if (counter) return 'has a counter, so it needs a descriptor table, and has a root UAV';
  if (['RawBuffer', 'StructuredBuffer', 'RTAccelerationStructure'].includes(kind)) return undefined;
  return `is a ${binding.type ?? kind}, so it needs a descriptor table, and has a root ${parameter.type}`;
}

function checkBinding(
  root: RootSignature,
  binding: Binding,
  stage: CompiledEntry,
): string | undefined {
  const { name, stage: kind } = stage.entry;
  const providers = [...root.parameters, ...root.samplers].filter(({ ranges }) =>
    ranges.some((range) => covers(range, binding)),
  );
  const visible = providers.find(({ visibility }) =>
    ['all', kind].includes(visibility.toLowerCase()),
  );
  if (visible) return misfit(visible, binding, stage);
  if (providers.length === 0)
    return `is used by ${name}, and no parameter of the root signature covers it`;
  const others = providers.map(({ visibility }) => visibility.toLowerCase()).join(' and ');
  return `is not visible to the ${kind} stage, where ${name} uses it: its visibility is ${others}`;
}

export function checkRoot(root: RootSignature, stage: CompiledEntry): Fault[] {
  const { name, stage: kind } = stage.entry;
  const bindings = stage.trace.bindings.filter(({ register }) => register !== null);
  const faults = bindings.flatMap((binding): Fault[] => {
    const fault = checkBinding(root, binding, stage);
    return fault
      ? [[binding.name, `${binding.name} (${describeRegisters(binding)}) ${fault}.`]]
      : [];
  });
  for (const { name: flag, spelling, reason } of neededFlags(stage)) {
    if (!root.flags.includes(flag))
      faults.push([spelling, `${name} ${reason}, which needs RootFlags(${spelling}).`]);
  }
  if (
    bindings.length > 0 &&
    root.flags.some((flag) => flag.toLowerCase() === `deny${kind}shaderrootaccess`)
  ) {
    const flag = `DENY_${kind.toUpperCase()}_SHADER_ROOT_ACCESS`;
    faults.push([flag, `${name} uses resources, and the root signature has ${flag}.`]);
  }
  return faults;
}

/** Whether two stages declare one root signature. */
export function isSameRoot(a: RootSignature, b: RootSignature): boolean {
  const text = ({ version, flags, parameters, samplers }: RootSignature): string =>
    JSON.stringify([version, flags, parameters, samplers], (key, value: unknown) =>
      key === 'bindings' ? undefined : value,
    );
  return text(a) === text(b);
}
