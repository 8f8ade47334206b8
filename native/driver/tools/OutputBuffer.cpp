// The back end writes a PDB through FileOutputBuffer, which maps a real file.
// This definition is linked in place of LLVM's, and hands the bytes to the
// running tool. Outside a tool they are dropped.

#include "driver/tools/Tool.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileOutputBuffer.h"

using namespace llvm;
using namespace dxstep;

namespace {

class ToolOutputBuffer : public FileOutputBuffer {
public:
  ToolOutputBuffer(StringRef Path, size_t Size)
      : FileOutputBuffer(Path), Bytes(Size) {}

  uint8_t *getBufferStart() const override { return Bytes.data(); }
  uint8_t *getBufferEnd() const override { return Bytes.data() + Bytes.size(); }
  size_t getBufferSize() const override { return Bytes.size(); }

  Error commit() override {
    if (const ToolCall *Call = currentTool())
      Call->write(FinalPath, toStringRef(Bytes));
    return Error::success();
  }

private:
  mutable std::vector<uint8_t> Bytes;
};

} // namespace

Expected<std::unique_ptr<FileOutputBuffer>>
FileOutputBuffer::create(StringRef FilePath, size_t Size, unsigned) {
  return std::make_unique<ToolOutputBuffer>(FilePath, Size);
}
