// The ways in which a RUN line ends without a verdict of its own.

/** The test is not written as lit demands. */
export class ScriptError extends Error {}

/** A tool, option or target is missing. The message names it. */
export class Unsupported extends Error {
  /** The line is for another target than DirectX. */
  readonly otherTarget: boolean;

  constructor(message: string, otherTarget = false) {
    super(message);
    this.otherTarget = otherTarget;
  }
}

export class LimitExceeded extends Error {}
