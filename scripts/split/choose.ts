// Chooses the functions of the engine's first part.

/** Each list is by the function's index. */
export interface Functions {
  names: string[];
  bytes: number[];
  /** Those that it calls directly. */
  callees: number[][];
  ran: boolean[];
}

/** No shader leads to these, however near to its path they are called. */
const foreign = new RegExp(
  [
    'OpenMP|OMP[A-Z]|\\bomp::|OpenACC|ACC[A-Z]',
    'ObjC|Objc|ARC[A-Z]|BlockDecl|BlockExpr|Byref',
    'CUDA|Cuda|HIP|SYCL|OpenCL|Swift|Coro|Offload',
    'ARM|AArch64|Neon|SVE|Sve|X86|RISCV|RVV|PPC(?![a-z])|Hexagon|Mips|LoongArch|AMDG|NVPTX|SystemZ|Wasm|BPF',
    'Darwin|MachO|COFF|SPIRV|Microsoft|codeview',
    'CodeComplet|APINotes|api_notes|comments::|[tT]hreadSafety|FormatString|analyze_|Printf',
    '[sS]anitizer|InstrProf|MemProf|memprof|sampleprof|PGO|[cC]overage|Summary|Attributor',
    'Machine|SelectionDAG|SDValue|AsmPrinter|ModuleMap|VTable|FixedPoint|Complex',
    // These wait until someone asks for them.
    'yaml::|YAML|FileCheck|Oracle|ReducerWorkItem|Dumper|dxstep::(exec|reduce)',
  ].join('|'),
);

/** Any shader may need these. Many are called through a pointer, which the call graph does not show. */
const native = /dxstep::|HLSL|hlsl::|DXIL|dxil::|DirectX|DynamicRecursiveASTVisitorBase<false>/;

// One function that is missing costs the whole rest, and a small one is as likely to be needed as a large one.
// These limits, in bytes, keep the first part under 5.5 MB on the wire.
const small = 60;
const smallIfNear = 600;

export function chooseFirst({ names, bytes, callees, ran }: Functions): boolean[] {
  const mayJoin = (index: number, most = Infinity): boolean =>
    bytes[index]! <= most && !foreign.test(names[index]!);
  const near = new Set(
    [...names.keys()].filter((at) => ran[at] || (native.test(names[at]!) && mayJoin(at))),
  );
  // Other shaders take other branches of the same code. The loop also meets what it adds.
  for (const caller of near) {
    for (const callee of callees[caller]!) if (mayJoin(callee, smallIfNear)) near.add(callee);
  }
  return names.map((_, index) => near.has(index) || mayJoin(index, small));
}
