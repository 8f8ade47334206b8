// Lines up the steps of two runs by their ids.

/** Indexes into the two runs. One is null where only the other run has the step at that place. */
export interface StepPair {
  a: number | null;
  b: number | null;
  /** Its title, where the runs have other passes and only their milestones are paired. */
  milestone?: string;
}

interface Chain {
  a: number;
  b: number;
  before: Chain | undefined;
}

/** Ids are unique within a run, so the longest common subsequence is a longest increasing one. */
function matches(a: string[], b: string[]): Chain[] {
  const places = new Map(b.map((id, index) => [id, index]));
  const ends: Chain[] = [];
  a.forEach((id, index) => {
    const place = places.get(id);
    if (place === undefined) return;
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((ends[middle]?.b ?? Infinity) < place) low = middle + 1;
      else high = middle;
    }
    ends[low] = { a: index, b: place, before: ends[low - 1] };
  });
  const chain: Chain[] = [];
  for (let link = ends.at(-1); link; link = link.before) chain.push(link);
  return chain.reverse();
}

/** Every step of both runs once, in order, with as many paired as can be. */
export function alignSteps(a: string[], b: string[]): StepPair[] {
  const pairs: StepPair[] = [];
  let [nextA, nextB] = [0, 0];
  const catchUp = (toA: number, toB: number): void => {
    while (nextA < toA) pairs.push({ a: nextA++, b: null });
    while (nextB < toB) pairs.push({ a: null, b: nextB++ });
  };
  for (const match of matches(a, b)) {
    catchUp(match.a, match.b);
    pairs.push({ a: nextA++, b: nextB++ });
  }
  catchUp(a.length, b.length);
  return pairs;
}
