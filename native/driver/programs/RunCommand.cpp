// Runs one of the engine's commands as a process, for debuggers and profilers:
//
//   dxstep-command compile '{"file": "a.hlsl", "args": ["-T", "cs_6_6"]}'
//
// Files are read from disk. Each event is a line of standard output.

#include "support/Command.h"
#include "support/Setup.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace {

struct DiskHost : dxstep::Host {
  std::optional<std::string> readFile(StringRef Path) override {
    auto File = MemoryBuffer::getFile(Path);
    if (!File)
      return std::nullopt;
    return (*File)->getBuffer().str();
  }
  void writeFile(StringRef Name, StringRef Bytes) override {
    emit(json::Object{{"file", Name}, {"bytes", Bytes.size()}});
  }
  void emit(json::Value Event) override { outs() << Event << '\n'; }
};

} // namespace

int main(int Count, char **Words) {
  ExitOnError Check("dxstep-command: ");
  if (Count != 3)
    Check(createStringError("give a command and its request as JSON"));
  dxstep::initializeLLVM();
  DiskHost H;
  H.emit(Check(dxstep::runCommand(Words[1], StringRef(Words[2]), H)));
}
