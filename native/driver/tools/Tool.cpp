// The command "tool": runs one of the tools by its name.

#include "driver/tools/Tool.h"
#include "api/ToolCommand.h"
#include "support/Command.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;
using namespace dxstep;

char UnsupportedError::ID;

void UnsupportedError::log(raw_ostream &OS) const { OS << What; }

std::error_code UnsupportedError::convertToErrorCode() const {
  return std::make_error_code(std::errc::not_supported);
}

Error dxstep::checkTarget(const Triple &Target) {
  if (Target.isDXIL() || Target.getArch() == Triple::UnknownArch)
    return Error::success();
  return make_error<UnsupportedError>(
      "the target '" + Target.getArchName() + "'", /*OtherTarget=*/true);
}

Error ToolCall::unsupportedOption(StringRef Option) const {
  return make_error<UnsupportedError>("the option '" + Option + "' of " + Name);
}

Error ToolCall::parseOptions(ArrayRef<std::string> Words) const {
  SmallVector<const char *> Argv = {Name.c_str()};
  for (const std::string &Word : Words)
    Argv.push_back(Word.c_str());
  std::string Message;
  raw_string_ostream Errors(Message);
  vfs::InMemoryFileSystem NoResponseFiles;
  if (cl::ParseCommandLineOptions(static_cast<int>(Argv.size()), Argv.data(),
                                  /*Overview=*/"", &Errors, &NoResponseFiles))
    return Error::success();
  // An option that only the real tool has cannot be told from a misspelt one.
  StringRef Unknown =
      StringRef(Message).split("Unknown command line argument '").second;
  if (!Unknown.empty())
    return unsupportedOption(Unknown.split('\'').first);
  if (StringRef(Message).contains("Too many positional arguments"))
    return make_error<UnsupportedError>("more than one input of " + Name);
  errs() << Message;
  return createStringError("invalid options");
}

Expected<std::unique_ptr<MemoryBuffer>> ToolCall::read(StringRef Path) const {
  StringRef Shown = Path == "-" ? StringRef(StandardInput) : Path;
  SmallString<128> Key(
      sys::path::convert_to_slash(Shown, sys::path::Style::windows));
  sys::path::remove_dots(Key, /*remove_dot_dot=*/true);
  if (std::optional<std::string> Bytes = H.readFile(Key))
    return MemoryBuffer::getMemBufferCopy(*Bytes, Shown);
  return createStringError("'" + Path + "': No such file or directory");
}

void ToolCall::write(StringRef Path, StringRef Bytes) const {
  if (Path == "-")
    (outs() << Bytes).flush();
  else
    H.writeFile(Path, Bytes);
}

static const ToolCall *Current = nullptr;

const ToolCall *dxstep::currentTool() { return Current; }

/// Copies a file to standard output, for the shell's own commands.
static ToolResult runRead(const ToolCall &Call) {
  for (StringRef Path : Call.Args) {
    auto File = Call.read(Path);
    if (!File)
      return File.takeError();
    Call.write("-", (*File)->getBuffer());
  }
  return 0;
}

static ToolResult runTool(const ToolCall &Call) {
  auto *Run = StringSwitch<ToolResult (*)(const ToolCall &)>(Call.Name)
                  .Case("clang", runClang)
                  .Case("FileCheck", runFileCheck)
                  .Case("grep", runGrep)
                  .Case("llc", runLlc)
                  .Case("llvm-as", runLLVMAs)
                  .Case("llvm-cxxfilt", runCxxFilt)
                  .Case("llvm-dis", runLLVMDis)
                  .Case("llvm-objcopy", runObjcopy)
                  .Case("md5sum", runMD5Sum)
                  .Case("obj2yaml", runObj2Yaml)
                  .Case("opt", runOpt)
                  .Case("read", runRead)
                  .Default(nullptr);
  if (!Run)
    return make_error<UnsupportedError>("the tool '" + Call.Name + "'");
  return Run(Call);
}

static Expected<api::ToolCommand::Reply>
toolCommand(const api::ToolRequest &Request, Host &H) {
  ToolCall Call{H, Request.Tool, Request.Args, Request.Upgrade.value_or(true)};
  Current = &Call;
  // llvm-reduce, which is linked in too, has taken this name.
  if (cl::Option *Taken = cl::getRegisteredOptions().lookup("mtriple"))
    Taken->removeArgument();

  ToolResult Status = runTool(Call);
  Current = nullptr;
  outs().flush();
  if (Status)
    return api::ToolExit{.Exit = *Status};
  api::ToolCommand::Reply Ending = api::ToolExit{.Exit = 1};
  handleAllErrors(
      Status.takeError(),
      [&](const UnsupportedError &E) {
        Ending = api::ToolRefusal{.Unsupported = E.What,
                                  .OtherTarget = E.OtherTarget};
      },
      [&](const ErrorInfoBase &E) {
        errs() << Call.Name << ": error: " << E.message() << '\n';
      });
  return Ending;
}

static const RegisterCommand<api::ToolCommand, toolCommand> Registration;
