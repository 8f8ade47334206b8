// The few stages that tell a run's story, each a stretch of its steps.

import type { Step } from './trace.ts';

export interface Milestone {
  /** Such as `milestone:scalars`. Where a step's id is asked for, it stands for the step `last`. */
  id: string;
  title: string;
  description: string;
  /** Indexes of steps. The milestones of a run cover all of its steps, in order. */
  first: number;
  last: number;
}

/** In the order of LLVM's pipeline. */
const stages = {
  first: {
    title: 'First IR',
    description: 'The module as it enters the pipeline.',
  },
  locals: {
    title: 'Locals become values',
    description: 'Each function is tidied by itself. Its variables leave memory and become values.',
  },
  inlining: {
    title: 'Inlining',
    description: 'Functions are copied into their callers, because a DXIL shader is one function.',
  },
  simplifying: {
    title: 'Simplifying',
    description: 'Code is made simpler, and what nothing uses is deleted.',
  },
  accesses: {
    title: 'Row loads and accesses',
    description:
      'DXIL has no pointers into resources. A cbuffer is read in rows of 16 bytes, and other resources by loads and stores on a handle.',
  },
  scalars: {
    title: 'Scalars',
    description: 'Vectors are split into their components, and arrays are flattened.',
  },
  legalizing: {
    title: 'Legalizing',
    description:
      'Handles go straight from their creation to each access, and what DXIL cannot express is rewritten.',
  },
  binding: {
    title: 'Binding',
    description: 'Every resource has its register, and the metadata tells the driver about it.',
  },
  operations: {
    title: 'dx.op calls',
    description: 'Intrinsics become DXIL’s own numbered operations.',
  },
  container: {
    title: 'Container',
    description: 'The module is written as LLVM 3.7 bitcode, with the parts that go around it.',
  },
};

type Name = keyof typeof stages;

const names = Object.keys(stages) as Name[];
const prefix = 'milestone:';

/** The passes of LLVM's back end at which a stage may begin. */
const beginnings: Partial<Record<Name, string[]>> = {
  accesses: ['dxil-mem-intrinsics', 'dxil-cbuffer-access', 'dxil-resource-access'],
  scalars: ['dxil-intrinsic-expansion', 'dxil-data-scalarization', 'scalarizer'],
  legalizing: ['dxil-forward-handle-accesses', 'dxil-legalize'],
  binding: ['dxil-resource-implicit-binding', 'dxil-translate-metadata'],
  operations: ['dxil-op-lower'],
  container: ['dxil-prepare', 'dxil-embed', 'dxstep-disassemble'],
};

/** DXC takes the stages in an order of its own, and makes its row loads with its dx.op calls. */
const dxcStages = new Map<Name, string[]>([
  ['first', []],
  ['inlining', []],
  ['locals', ['hl-preprocess', 'scalarrepl-param-hlsl']],
  ['operations', ['dxilgen']],
  ['scalars', ['scalarizer']],
  ['simplifying', ['dxil-loop-unroll', 'dxil-fix-array-init']],
  ['binding', ['hlsl-dxil-resources-to-handle', 'hlsl-dxil-lower-handle-for-lib']],
  ['legalizing', ['hlsl-translate-dxil-raw-buffer']],
  ['container', ['hlsl-dxilfinalize', 'hlsl-dxilemit']],
]);

/** Whether these are DXC's steps. */
export function areOfDXC(steps: Step[]): boolean {
  return steps.some(({ pass }) => pass.startsWith('hlsl-') || pass === 'dxilgen');
}

function stageInDXC({ stage, pass }: Step): Name {
  if (stage === 'frontend') return 'first';
  return [...dxcStages].find(([, passes]) => passes.includes(pass))?.[0] ?? 'inlining';
}

const inlines = ({ pass }: Step): boolean => pass === 'always-inline' || pass === 'inline';

export function isMilestoneId(id: string | undefined): boolean {
  return id?.startsWith(prefix) ?? false;
}

/** The earliest stage that each step can belong to. */
function stagesOf(steps: Step[]): Name[] {
  const inliner = steps.findIndex(inlines);
  const found = steps.map((step, index): Name => {
    if (step.stage === 'frontend' || step.stage === 'upgrade') return 'first';
    if (index <= inliner) return index < inliner ? 'locals' : 'inlining';
    const begins = (name: Name): boolean => beginnings[name]?.includes(step.pass) ?? false;
    return (step.stage === 'backend' && names.find(begins)) || 'simplifying';
  });
  // dxstep's own steps prepare for the pass after them, except those that finish the lowering.
  for (let index = steps.length - 2; index >= 0; index--) {
    const [step, next] = [steps[index], found[index + 1]];
    const prepares = step?.origin === 'dxstep' && step.stage === 'backend';
    if (prepares && next && next !== 'container') found[index] = next;
  }
  return found;
}

/** A stage in which nothing changed is no milestone: its steps join the next, or else the last. */
export function milestonesOf(steps: Step[]): Milestone[] {
  const milestones: Milestone[] = [];
  let reached = 0;
  const [order, found] = areOfDXC(steps)
    ? [[...dxcStages.keys()], steps.map(stageInDXC)]
    : [names, stagesOf(steps)];
  for (const [index, earliest] of found.entries()) {
    reached = Math.max(reached, order.indexOf(earliest));
    const name = order[reached] ?? earliest;
    const [id, latest] = [prefix + name, milestones.at(-1)];
    if (latest?.id === id) latest.last = index;
    else if (steps[index]?.changed || steps[index]?.failed) {
      const { title, description } = stages[name];
      milestones.push({ id, title, description, first: (latest?.last ?? -1) + 1, last: index });
    }
  }
  const final = milestones.at(-1);
  if (final) final.last = steps.length - 1;
  return milestones;
}
