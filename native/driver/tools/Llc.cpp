// llc: runs the back end on IR, to a listing or a DXContainer.

#include "driver/tools/Modules.h"
#include "llvm/Analysis/RuntimeLibcallInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/InitializePasses.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;
using namespace dxstep;

ToolResult dxstep::runLlc(const ToolCall &Call) {
  ModuleOptions Options;
  cl::opt<char> LevelName("O", cl::Prefix, cl::init('2'));
  cl::opt<CodeGenFileType> FileType(
      "filetype", cl::init(CodeGenFileType::AssemblyFile),
      cl::values(clEnumValN(CodeGenFileType::AssemblyFile, "asm", ""),
                 clEnumValN(CodeGenFileType::ObjectFile, "obj", ""),
                 clEnumValN(CodeGenFileType::Null, "null", "")));
  if (Error E = Call.parseOptions())
    return E;
  std::optional<CodeGenOptLevel> Level = CodeGenOpt::parseLevel(LevelName);
  if (!Level)
    return createStringError("invalid optimization level.");

  Expected<OwnedModule> Input = readModule(Call, Options);
  if (!Input)
    return Input.takeError();
  Module &M = *Input->M;
  Triple Target = M.getTargetTriple();
  if (Target.empty())
    Target = Triple(sys::getDefaultTargetTriple());
  auto TM = createToolTarget(Target, *Level);
  if (!TM)
    return TM.takeError();
  // Upgraded IR keeps the layout that its offsets were computed with, except
  // that the writer of the container insists on the target's.
  if (!Input->Upgraded || FileType == CodeGenFileType::ObjectFile)
    M.setDataLayout((*TM)->createDataLayout());

  SmallString<0> Bytes;
  raw_svector_ostream OS(Bytes);
  // llc gives passes the default TargetTransformInfo, and not the target's.
  initializeTargetTransformInfoWrapperPassPass(
      *PassRegistry::getPassRegistry());
  legacy::PassManager PM;
  PM.add(new TargetLibraryInfoWrapperPass(M.getTargetTriple()));
  PM.add(new RuntimeLibraryInfoWrapper(Target));
  if ((*TM)->addPassesToEmitFile(PM, OS, /*DwoOut=*/nullptr, FileType,
                                 Options.NoVerify))
    return createStringError("the target cannot write this type of file");
  PM.run(M);

  std::string Path = Options.Output;
  if (Path.empty())
    Path = defaultOutput(Options.Input,
                         FileType == CodeGenFileType::ObjectFile ? ".o" : ".s");
  return finishModule(Call, M, Path, Bytes);
}
