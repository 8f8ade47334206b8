// Turns the sections of a log into the passes that ran, and what each changed.

import type { Section } from './banners.ts';
import { readDump, type Dump } from './dump.ts';
import { Spliced, type Change } from './splice.ts';

export interface LoggedPass {
  /** Undefined for passes that the log does not name. */
  title?: string;
  unit?: string;
  loop?: string;
  changes: Change[];
  note?: string;
  /** A dump of machine code. */
  printed?: string;
}

function describe(dump: Dump, hasModule: boolean, placed: boolean): string | undefined {
  if (!placed) return 'The dump is of a function that the log has not shown whole.';
  switch (dump.kind) {
    case 'module':
      return undefined;
    case 'nothing':
      return 'The log holds no dump for this pass.';
    case 'machine':
      return 'The dump is of machine code; the IR is as it was last dumped.';
    case 'blocks':
      return 'The log holds only the loop; the rest of the function is as it was last dumped.';
    default:
      return hasModule
        ? 'The log holds only the function; the rest of the module is as it was last dumped.'
        : 'The log has shown no whole module so far.';
  }
}

export class PassReader {
  /** Makes the text before the first pass, and is empty unless the log shows that. */
  input: Change[] = [];
  /** A pass that has only been dumped before it ran: its result is in the next dump. */
  running: Pick<LoggedPass, 'title' | 'unit' | 'loop'> | undefined;
  readonly #module = new Spliced();
  #hasBegun = false;

  /** The pass whose result the section shows, if any. */
  take({ kind, title, unit, loop, lines }: Section): LoggedPass | undefined {
    const [module, isFirst] = [this.#module, !this.#hasBegun];
    this.#hasBegun = true;
    if (kind === 'ignored') return undefined;
    if (kind === 'unchanged' || kind === 'filtered') {
      const note = kind === 'filtered' ? 'The dump was filtered out of the log.' : undefined;
      return { title, unit, loop, changes: [], note };
    }

    const dump = readDump(lines, unit);
    const placed = module.apply(dump, unit);
    const changes = placed ?? [];
    const [pass, running] = [{ title, unit, loop }, this.running];
    if (dump.kind === 'blocks') pass.unit = module.functionOfLoop(unit) ?? unit;
    else if (dump.kind === 'functions') pass.unit ??= dump.parts.map((p) => p.name).join(',');
    this.running = kind === 'before' ? pass : undefined;

    if (kind === 'after') {
      const note = describe(dump, module.hasModule, placed !== undefined);
      const printed = dump.kind === 'machine' ? dump.lines.join('\n') : undefined;
      return { ...pass, changes, note, printed };
    }
    if (isFirst) return void (this.input = changes);
    if (running) {
      const note = 'The log has no dump after this pass; this is the dump before the next one.';
      return { ...running, changes, note };
    }
    const note = 'What changed between two dumps, outside the logged passes.';
    return changes.length > 0 ? { changes, note } : undefined;
  }
}
