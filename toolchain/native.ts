// LLVM built for this machine, which the `native` preset and the benchmark's baseline share.

import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { buildLLVM } from './build.ts';
import { cacheDirectory, makeOnce, recipe, recipeHash } from './cache.ts';
import { installFiles, isAnchor, missingSymbols } from './install.ts';
import { capture, run } from './process.ts';
import { getSource } from './source.ts';
import { getTools } from './tools.ts';

export function nativeDirectory(): string {
  return join(cacheDirectory, `llvm-native-${recipe.version}-${recipeHash('driver.txt')}`);
}

/** A line of a linker script. An anchor is read at start-up, so it needs a real address. */
function provide(name: string): string {
  return `PROVIDE(${name} = ${isAnchor(name) ? 'ADDR(.rodata)' : 0});\n`;
}

/** `clang` is the path of a Clang that compiles for this machine. */
export function getNativeLLVM(clang: string): Promise<string> {
  return makeOnce(nativeDirectory(), async (directory) => {
    const env = await getTools();
    const options = {
      CMAKE_BUILD_TYPE: 'Release',
      CMAKE_CXX_FLAGS_RELEASE: '-O2 -DNDEBUG',
      CMAKE_C_COMPILER: clang,
      CMAKE_CXX_COMPILER: clang.replace(/clang(?!.*clang)/, 'clang++'),
      CMAKE_EXE_LINKER_FLAGS: '',
      LLVM_HOST_TRIPLE: (await capture(clang, ['-dumpmachine'])).trim(),
    };
    const machine = {
      name: 'native',
      title: 'this machine',
      cmake: ['cmake'],
      options,
      lists: ['objects.txt', 'driver.txt'],
      // This build is what the other is held against, so it is made as LLVM's own is.
      batched: [],
    };
    const tree = await buildLLVM(await getSource(), machine, env);
    await installFiles(tree, directory);
    await mkdir(join(directory, 'lib'));
    const library = join(directory, 'lib/libLLVM.a');
    await run('ar', ['qcs', library, ...tree.objects], { cwd: tree.build });
    const missing = await missingSymbols('nm', library);
    await writeFile(join(directory, 'lib/left-out.ld'), missing.map(provide).join(''));
  });
}
