// An Emscripten library: the little of an operating system that the engine has.
// Output goes to the caller, no file exists, and a command that exits or aborts throws.

addToLibrary({
  fd_write__deps: [],
  fd_write: (fd, vectors, count, written) => {
    if (fd !== 1 && fd !== 2) return 8; // EBADF
    let total = 0;
    for (let index = 0; index < count; index++) {
      const [start, length] = HEAPU32.subarray(vectors / 4 + 2 * index);
      Module['onOutput'](fd === 1 ? 'stdout' : 'stderr', HEAPU8.slice(start, start + length));
      total += length;
    }
    HEAPU32[written / 4] = total;
    return 0;
  },
  __assert_fail__deps: ['$UTF8ToString'],
  __assert_fail: (condition, file, line, name) => {
    const place = `${UTF8ToString(file)}:${line}: ${UTF8ToString(name)}`;
    throw new Error(`${place}: Assertion \`${UTF8ToString(condition)}' failed.`);
  },
  _abort_js: () => {
    throw new Error('aborted');
  },
  exit: (status) => {
    throw Object.assign(new Error(`exited with status ${status}`), { status });
  },
  proc_exit: 'exit',
});

// Emscripten's own stubs for these report success.
const fileCalls = ['openat', 'stat64', 'lstat64', 'fstat64', 'newfstatat', 'statfs64', 'faccessat'];
const folderCalls = ['readlinkat', 'getcwd', 'chdir', 'mkdirat', 'rmdir', 'unlinkat', 'renameat'];
for (const name of [...fileCalls, ...folderCalls]) {
  addToLibrary({ [`__syscall_${name}`]: () => -44 /* ENOENT */ });
}
