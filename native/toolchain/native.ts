// LLVM built for this machine, which the `native` preset and the benchmark's baseline share.

import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { buildLLVM } from './build.ts';
import { cacheDirectory, makeOnce, recipe, recipeHash } from './cache.ts';
import { installFiles } from './install.ts';
import { capture, run } from './process.ts';
import { getSource } from './source.ts';
import { getTools } from './tools.ts';

export function nativeDirectory(): string {
  return join(cacheDirectory, `llvm-native-${recipe.version}-${recipeHash('driver.txt')}`);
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
    const lists = ['objects.txt', 'driver.txt'];
    const machine = { name: 'native', title: 'this machine', cmake: ['cmake'], options, lists };
    const tree = await buildLLVM(await getSource(), machine, env);
    await installFiles(tree, directory);
    await mkdir(join(directory, 'lib'));
    await run('ar', ['qcs', join(directory, 'lib/libLLVM.a'), ...tree.objects], {
      cwd: tree.build,
    });
  });
}
