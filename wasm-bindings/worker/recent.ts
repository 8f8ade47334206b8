// A map that forgets all but the keys that were set last.

export class Recent<Value> extends Map<string, Value> {
  readonly #most: number;

  constructor(most: number) {
    super();
    this.#most = most;
  }

  override set(key: string, value: Value): this {
    this.delete(key);
    super.set(key, value);
    for (const old of [...this.keys()].slice(0, -this.#most)) this.delete(old);
    return this;
  }
}
