// LLVM's command-line tools, for the RUN lines of lit tests. Each is a main()
// whose files come from the host.
//
// A tool declares its cl::opts as locals, so that they exist only in the
// command that runs it, beside those of LLVM's libraries.

#ifndef DXSTEP_DRIVER_TOOLS_TOOL_H
#define DXSTEP_DRIVER_TOOLS_TOOL_H

#include "support/Host.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/TargetParser/Triple.h"

namespace dxstep {

/// The real tool could do this, and ours cannot. So the RUN line neither passes
/// nor fails.
class UnsupportedError : public llvm::ErrorInfo<UnsupportedError> {
public:
  static char ID;
  std::string What;
  bool OtherTarget;

  explicit UnsupportedError(const llvm::Twine &What, bool OtherTarget = false)
      : What(What.str()), OtherTarget(OtherTarget) {}
  void log(llvm::raw_ostream &OS) const override;
  std::error_code convertToErrorCode() const override;
};

/// Refuses a triple that names another target than DirectX.
llvm::Error checkTarget(const llvm::Triple &Target);

/// The host's name for standard input.
inline constexpr llvm::StringLiteral StandardInput = "<stdin>";

struct ToolCall {
  Host &H;
  std::string Name;
  std::vector<std::string> Args;
  /// Whether IR that does not parse and verify is upgraded.
  bool Upgrade = true;

  /// Reads \p Words into the cl::opts that exist.
  llvm::Error parseOptions(llvm::ArrayRef<std::string> Words) const;
  llvm::Error parseOptions() const { return parseOptions(Args); }

  llvm::Error unsupportedOption(llvm::StringRef Option) const;

  /// The path "-" is standard input.
  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
  read(llvm::StringRef Path) const;

  /// The path "-" is standard output.
  void write(llvm::StringRef Path, llvm::StringRef Bytes) const;
};

/// The tool that is running, if any.
const ToolCall *currentTool();

/// A tool's exit status. An error is printed, and is status 1.
using ToolResult = llvm::Expected<int>;

ToolResult runClang(const ToolCall &Call);
ToolResult runCxxFilt(const ToolCall &Call);
ToolResult runFileCheck(const ToolCall &Call);
ToolResult runGrep(const ToolCall &Call);
ToolResult runLlc(const ToolCall &Call);
ToolResult runLLVMAs(const ToolCall &Call);
ToolResult runLLVMDis(const ToolCall &Call);
ToolResult runMD5Sum(const ToolCall &Call);
ToolResult runObj2Yaml(const ToolCall &Call);
ToolResult runObjcopy(const ToolCall &Call);
ToolResult runOpt(const ToolCall &Call);

} // namespace dxstep

#endif
