// What two stages declare about the patches, primitives or payload that pass between them.

import type { StageState } from '../../schema/signatures.ts';
import type { CompiledEntry } from './entries.ts';
import { signaturesIn, type Fault } from './varyings.ts';

type Named = StageState & { name: string };

function stateOf(stage: CompiledEntry): Named | undefined {
  const { state } = signaturesIn(stage);
  return state && { ...state, name: stage.entry.name };
}

function comparePatches(hull: Named, domain: Named): Fault[] {
  const faults: Fault[] = [];
  if (hull.domain !== domain.domain)
    faults.push([
      'domain',
      `${hull.name} has the domain ${hull.domain}, and ${domain.name} has ${domain.domain}.`,
    ]);
  // A domain shader need not take the patch at all.
  if (domain.inputControlPoints && domain.inputControlPoints !== hull.outputControlPoints)
    faults.push([
      'control points',
      `${domain.name} takes a patch of ${domain.inputControlPoints}, and ${hull.name} has [outputcontrolpoints(${hull.outputControlPoints})].`,
    ]);
  return faults;
}

function comparePrimitives(hull: Named, geometry: Named): Fault[] {
  const made = hull.outputTopology?.replace(/_c?cw$/, '');
  const message = `${geometry.name} takes a ${geometry.inputPrimitive}, and with the output topology of ${hull.name} the tessellator makes ${made}s.`;
  return made === geometry.inputPrimitive ? [] : [['primitive', message]];
}

function comparePayloads(amplification: Named, mesh: Named): Fault[] {
  const [passed, taken] = [amplification.payloadSize, mesh.payloadSize];
  const message = `${amplification.name} passes a payload of ${passed} bytes, and ${mesh.name} takes ${taken ? `one of ${taken}` : 'none'}.`;
  return passed === taken ? [] : [['payload', message]];
}

const comparisons: Record<string, (from: Named, to: Named) => Fault[]> = {
  'hull domain': comparePatches,
  'hull geometry': comparePrimitives,
  'amplification mesh': comparePayloads,
};

/** `from` is any stage before `to`: what a geometry shader gets is settled two stages earlier. */
export function compareStates(from: CompiledEntry, to: CompiledEntry): Fault[] {
  const [before, after] = [stateOf(from), stateOf(to)];
  return (before && after && comparisons[`${before.stage} ${after.stage}`]?.(before, after)) ?? [];
}
