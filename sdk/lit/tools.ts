// Every command that a RUN line may call, by name. A leading `%` is not part of the name.

import { builtins } from './builtins.ts';
import { nativeTool } from './native.ts';
import type { Tool } from './process.ts';
import { stepper } from './stepper.ts';

const dxc = nativeTool('clang', '--driver-mode=dxc');

/** A line that calls none of these only prepares or inspects files. */
export const compilers: Record<string, Tool> = {
  opt: nativeTool('opt'),
  llc: nativeTool('llc'),
  clang: nativeTool('clang'),
  clang_cc1: nativeTool('clang', '-cc1', '-nostdsysteminc'),
  clang_dxc: dxc,
  'clang-dxc': dxc,
  dxstep: stepper,
};

const utilities = [
  'FileCheck',
  'grep',
  'llvm-as',
  'llvm-cxxfilt',
  'llvm-dis',
  'llvm-objcopy',
  'md5sum',
  'obj2yaml',
];

export const standardTools: Record<string, Tool> = {
  ...builtins,
  ...compilers,
  ...Object.fromEntries(utilities.map((name) => [name, nativeTool(name)])),
};
