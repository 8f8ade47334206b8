// Ties a lane's instructions to its source lines, and tells what is known at a point of either.
//
// A pass may unroll a loop or move a line's instructions apart. So the two are matched by share: the second
// of four visits to a line has the second quarter of that line's moments.

import type { LaneTrace, LineVisit, Place, VariableValue } from '../../schema/debugging.ts';
import type { SourcePlace } from '../../schema/places.ts';

/** A source line, and how often it has been run before. It means the same at every step. */
export interface LineStop extends SourcePlace {
  visit: number;
}

/** Indexes into a trace's `moments` and `visits`. */
export interface TracePoint {
  moment: number;
  visit: number;
}

const keyOf = ({ file, line }: SourcePlace): string => `${line} ${file}`;

function indexesByLine(places: (SourcePlace | null | undefined)[]): Map<string, number[]> {
  const found = new Map<string, number[]>();
  for (const [index, place] of places.entries()) {
    if (!place) continue;
    const own = found.get(keyOf(place)) ?? [];
    found.set(keyOf(place), own);
    own.push(index);
  }
  return found;
}

export class Timeline {
  readonly trace: LaneTrace;
  readonly #moments: Map<string, number[]>;
  readonly #visits: Map<string, number[]>;

  constructor(trace: LaneTrace) {
    this.trace = trace;
    this.#moments = indexesByLine(trace.moments.map((_, index) => this.placeOf(index)?.source));
    this.#visits = indexesByLine(trace.visits);
  }

  get end(): TracePoint {
    return { moment: this.trace.moments.length - 1, visit: this.trace.visits.length - 1 };
  }

  placeOf(moment: number): Place | undefined {
    return this.trace.places[this.trace.moments[moment]?.place ?? -1];
  }

  /** Once that line has run. If the step has nothing left of it, the IR stays at the line before. */
  atVisit(visit: number): TracePoint {
    if (visit >= this.end.visit) return this.end;
    for (let earlier = visit; earlier >= 0; earlier--) {
      const key = keyOf(this.trace.visits[earlier] as LineVisit);
      const [moments, visits = []] = [this.#moments.get(key), this.#visits.get(key)];
      if (!moments) continue;
      const share = Math.ceil(((visits.indexOf(earlier) + 1) * moments.length) / visits.length);
      return { moment: moments[share - 1] ?? 0, visit };
    }
    return { moment: 0, visit };
  }

  atMoment(moment: number): TracePoint {
    if (moment >= this.end.moment) return this.end;
    for (let earlier = moment; earlier >= 0; earlier--) {
      const source = this.placeOf(earlier)?.source;
      const key = source ? keyOf(source) : '';
      const [moments = [], visits] = [this.#moments.get(key), this.#visits.get(key)];
      if (!visits) continue;
      const share = Math.floor((moments.indexOf(earlier) * visits.length) / moments.length);
      return { moment, visit: visits[share] ?? 0 };
    }
    return { moment, visit: 0 };
  }

  /** A line that is not run gives the end. */
  atStop(stop: LineStop): TracePoint {
    const visits = this.#visits.get(keyOf(stop));
    return this.atVisit(visits?.[Math.min(stop.visit, visits.length - 1)] ?? Infinity);
  }

  stopOf({ visit }: TracePoint): LineStop | undefined {
    const at = this.trace.visits[visit];
    if (!at) return undefined;
    return {
      file: at.file,
      line: at.line,
      visit: this.#visits.get(keyOf(at))?.indexOf(visit) ?? 0,
    };
  }

  /** The latest value of each line of the IR. */
  irValues({ moment }: TracePoint): Map<number, string> {
    const values = new Map<number, string>();
    for (const [index, { value }] of this.trace.moments.slice(0, moment + 1).entries()) {
      const line = this.placeOf(index)?.irLine;
      if (line && value !== '') values.set(line, value);
    }
    return values;
  }

  /** Each source line that has set variables, with their latest values from there. */
  lineValues({ visit }: TracePoint): LineVisit[] {
    const lines = new Map<string, LineVisit>();
    for (const one of this.trace.visits.slice(0, visit + 1)) {
      const all = [...(lines.get(keyOf(one))?.variables ?? []), ...one.variables];
      lines.set(keyOf(one), { ...one, variables: latest(all) });
    }
    return [...lines.values()].filter(({ variables }) => variables.length > 0);
  }

  /** Those of the function that the point is in. */
  variables({ visit }: TracePoint): VariableValue[] {
    const within = this.trace.visits[visit]?.function;
    const all = this.trace.visits.slice(0, visit + 1).flatMap(({ variables }) => variables);
    return latest(all.filter((variable) => variable.function === within));
  }
}

function latest(variables: VariableValue[]): VariableValue[] {
  return [...new Map(variables.map((variable) => [variable.name, variable])).values()];
}
