// Makes HLSL's names fit for C++.

const reserved = new Set(
  `alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class compl
  concept const consteval constexpr constinit const_cast continue contract_assert co_await co_return co_yield decltype
  default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int long
  mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register reinterpret_cast
  requires return short signed sizeof static static_assert static_cast struct switch template this thread_local throw true
  try typedef typeid typename typeof union unsigned using virtual void volatile wchar_t while xor xor_eq
  dxstep std main size_t ptrdiff_t nullptr_t max_align_t
  NULL offsetof errno linux unix near far small interface pascal cdecl`.split(/\s+/),
);

/** What <stdint.h> declares. Windows's headers define `near`, `far` and the words after them above. */
const isTaken = (name: string): boolean =>
  reserved.has(name) ||
  /^(u?int(_least|_fast)?\d+|u?int(ptr|max))_t$/.test(name) ||
  /^(U?INT(_LEAST|_FAST|PTR|MAX)?\d*|SIZE|PTRDIFF|WCHAR|WINT|SIG_ATOMIC)_(MIN|MAX|WIDTH)$/.test(
    name,
  );

/** The names of one struct, or of the whole header. */
export class Scope {
  readonly #used = new Set<string>();

  /** A free name like `wanted`. `suffix` is tried before numbers are. */
  add(wanted: string, suffix = ''): string {
    let stem = wanted.replace(/^(\$|(struct|class)\.)/, '').replace(/[^\p{ID_Continue}]+/gu, '_');
    // Names that start so belong to the compiler.
    if (!/^(_(?![A-Z_])|\p{ID_Start})/u.test(stem)) stem = `m${stem}`;
    if (isTaken(stem)) stem += '_';
    if (this.#used.has(stem)) stem += suffix;
    let name = stem;
    for (let n = 2; this.#used.has(name); n++) name = `${stem}${stem.endsWith('_') ? '' : '_'}${n}`;
    this.#used.add(name);
    return name;
  }
}

/** Text from the input, made safe for a `//` comment. */
export function comment(text: string): string {
  return `// ${text.replace(/[\p{C}\p{Zl}\p{Zp}\\?]/gu, '_')}`;
}
