// The tools that read and write bitcode and DXContainers.

#include "driver/tools/Modules.h"
#include "obj2yaml/obj2yaml.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Object/DXContainer.h"
#include "llvm/Support/MD5.h"

using namespace llvm;
using namespace dxstep;

ToolResult dxstep::runLLVMAs(const ToolCall &Call) {
  ModuleOptions Options;
  if (Error E = Call.parseOptions())
    return E;
  Expected<OwnedModule> Input = readModule(Call, Options);
  if (!Input)
    return Input.takeError();
  if (Options.Output.empty())
    Options.Output = defaultOutput(Options.Input, ".bc");
  return finishModule(Call, *Input->M, Options.Output, toBitcode(*Input->M));
}

ToolResult dxstep::runLLVMDis(const ToolCall &Call) {
  cl::opt<std::string> Input(cl::Positional, cl::init("-"));
  cl::opt<std::string> Output("o");
  if (Error E = Call.parseOptions())
    return E;
  auto File = Call.read(Input);
  if (!File)
    return File.takeError();
  LLVMContext Context;
  Expected<std::unique_ptr<Module>> M = parseBitcodeFile(**File, Context);
  if (!M)
    return M.takeError();
  std::string Text;
  raw_string_ostream OS(Text);
  (*M)->print(OS, /*AAW=*/nullptr);
  if (Output.empty())
    Output = defaultOutput(Input, ".ll");
  return finishModule(Call, **M, Output, Text);
}

static Expected<std::unique_ptr<MemoryBuffer>>
readContainer(const ToolCall &Call, StringRef Path) {
  auto File = Call.read(Path);
  if (File &&
      identify_magic((*File)->getBuffer()) != file_magic::dxcontainer_object)
    return createStringError("'" + Path + "' is not a DXContainer");
  return File;
}

ToolResult dxstep::runObj2Yaml(const ToolCall &Call) {
  cl::opt<std::string> Input(cl::Positional, cl::init("-"));
  cl::opt<std::string> Output("o", cl::Prefix, cl::init("-"));
  if (Error E = Call.parseOptions())
    return E;
  auto File = readContainer(Call, Input);
  if (!File)
    return File.takeError();
  std::string Text;
  raw_string_ostream OS(Text);
  if (Error E = dxcontainer2yaml(OS, **File))
    return E;
  Call.write(Output, Text);
  return 0;
}

/// The bytes of a part. A program is given without its header, as bitcode.
static Expected<StringRef> findPart(const object::DXContainer &Container,
                                    StringRef Name) {
  // The iterator cannot be made for a container without parts.
  if (Container.getHeader().PartCount != 0)
    for (const auto &Part : Container)
      if (Part.Part.getName() == Name)
        return dxbc::isProgramPart(Name) || Name == "STAT"
                   ? Part.Data.substr(sizeof(dxbc::ProgramHeader))
                   : Part.Data;
  return createStringError("part '" + Name + "' not found");
}

ToolResult dxstep::runObjcopy(const ToolCall &Call) {
  cl::opt<std::string> Input(cl::Positional, cl::Required);
  cl::opt<std::string> Copy(cl::Positional);
  cl::list<std::string> Dumps("dump-section");
  if (Error E = Call.parseOptions())
    return E;
  auto File = readContainer(Call, Input);
  if (!File)
    return File.takeError();
  auto Container = object::DXContainer::create(**File);
  if (!Container)
    return Container.takeError();
  for (StringRef Dump : Dumps) {
    auto [Name, Path] = Dump.split('=');
    if (Path.empty())
      return createStringError("--dump-section takes NAME=FILE");
    Expected<StringRef> Part = findPart(*Container, Name);
    if (!Part)
      return Part.takeError();
    Call.write(Path, *Part);
  }
  if (!Copy.empty())
    Call.write(Copy, (*File)->getBuffer());
  return 0;
}

/// The %md5sum of LLVM's DirectX tests, which prints the digest alone.
ToolResult dxstep::runMD5Sum(const ToolCall &Call) {
  cl::opt<std::string> Input(cl::Positional, cl::init("-"));
  if (Error E = Call.parseOptions())
    return E;
  auto File = Call.read(Input);
  if (!File)
    return File.takeError();
  outs() << MD5::hash(arrayRefFromStringRef((*File)->getBuffer())).digest()
         << '\n';
  return 0;
}
