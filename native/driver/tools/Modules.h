// What opt and llc have in common: their input, their target and their output.

#ifndef DXSTEP_DRIVER_TOOLS_MODULES_H
#define DXSTEP_DRIVER_TOOLS_MODULES_H

#include "driver/tools/Tool.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Target/TargetMachine.h"

namespace dxstep {

/// The options that both tools have.
struct ModuleOptions {
  llvm::cl::opt<std::string> Input{llvm::cl::Positional, llvm::cl::init("-")};
  llvm::cl::opt<std::string> Output{"o"};
  llvm::cl::opt<std::string> TargetTriple{"mtriple"};
  llvm::cl::opt<bool> NoVerify{"disable-verify"};
};

struct OwnedModule {
  std::unique_ptr<llvm::LLVMContext> Context;
  std::unique_ptr<llvm::Module> M;
  bool Upgraded = false;
};

/// Reads the input. What neither parses nor can be upgraded fails with the
/// messages of LLVM's parser and verifier, which tests check.
llvm::Expected<OwnedModule> readModule(const ToolCall &Call,
                                       const ModuleOptions &Options);

llvm::Expected<std::unique_ptr<llvm::TargetMachine>>
createToolTarget(const llvm::Triple &Target, llvm::CodeGenOptLevel Level);

/// Without the symbol table for linkers, whose code is not in the build.
std::string toBitcode(const llvm::Module &M);

/// Writes the output and gives the exit status. After an error no file is
/// kept, but standard output cannot be taken back.
int finishModule(const ToolCall &Call, const llvm::Module &M,
                 llvm::StringRef Path, llvm::StringRef Bytes);

/// \p Input with \p Suffix in place of ".ll" or ".bc"; "-" stays.
std::string defaultOutput(llvm::StringRef Input, llvm::StringRef Suffix);

} // namespace dxstep

#endif
