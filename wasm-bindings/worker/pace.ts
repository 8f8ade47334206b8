// When a job's events are sent. A message costs as much as a small pass does, so they may be gathered.

const intervalMs = 4;
// What is gathered is lost at the time limit, and getting it back takes this long again (../runner.ts).
const windowMs = 2000;

export class Pace {
  /** Whether an event may still be held back. */
  isGathering: boolean;
  readonly #end = performance.now() + windowMs;
  #due = 0;

  constructor(gather: boolean) {
    this.isGathering = gather;
  }

  /** Whether to send now. The first event is always sent. */
  isDue(): boolean {
    if (!this.isGathering) return true;
    const now = performance.now();
    if (now < this.#due) return false;
    this.#due = now + intervalMs;
    this.isGathering = now < this.#end;
    return true;
  }
}
