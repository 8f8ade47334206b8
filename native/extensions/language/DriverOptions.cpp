// Clang's driver refuses -auto-binding-space. It accepts -Gis, and yet keeps
// fast math, which is its default for HLSL:
//
//   (a + b) - b      %add = fadd reassoc nnan ninf float %a, %b
//   with -Gis        %add = fadd float %a, %b

#include "extensions/language/DriverOptions.h"
#include "frontend/Frontend.h"
#include "clang/Frontend/CompilerInstance.h"

using namespace llvm;

namespace dxstep {

DriverOptions takeDriverOptions(std::vector<std::string> &Args) {
  DriverOptions Taken;
  Taken.IEEEStrict = std::erase(Args, "-Gis") > 0;
  for (auto At = Args.begin(); At != Args.end();) {
    unsigned Space = 0;
    if (*At == "-auto-binding-space" && At + 1 != Args.end() &&
        !StringRef(At[1]).getAsInteger(10, Space)) {
      Taken.AutoBindingSpace = Space;
      At = Args.erase(At, At + 2);
    } else {
      ++At;
    }
  }
  return Taken;
}

void DriverOptions::applyTo(clang::CompilerInstance &Compiler) const {
  searchIncludesAsDXC(Compiler);
  // With -Zi, Clang asserts on a header that is read twice. The sources would
  // only go into a part that dxstep-debug-parts leaves out.
  Compiler.getCodeGenOpts().DisableDXSourceMetadata = true;
  if (!IEEEStrict)
    return;
  clang::LangOptions &Lang = Compiler.getLangOpts();
  Lang.FastMath = Lang.UnsafeFPMath = Lang.AllowFPReassoc = Lang.AllowRecip =
      Lang.ApproxFunc = Lang.NoHonorInfs = Lang.NoHonorNaNs =
          Lang.NoSignedZero = false;
  Lang.setDefaultFPContractMode(clang::LangOptions::FPM_Off);
}

} // namespace dxstep
