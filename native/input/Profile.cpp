#include "input/Profile.h"
#include "clang/lib/Driver/ToolChains/HLSL.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

std::string dxstep::makeProfile(Triple::EnvironmentType Stage,
                                VersionTuple Model) {
  static constexpr std::pair<Triple::EnvironmentType, StringLiteral>
      Prefixes[] = {{Triple::Pixel, "ps"},
                    {Triple::Vertex, "vs"},
                    {Triple::Geometry, "gs"},
                    {Triple::Hull, "hs"},
                    {Triple::Domain, "ds"},
                    {Triple::Compute, "cs"},
                    {Triple::Mesh, "ms"},
                    {Triple::Amplification, "as"},
                    {Triple::RootSignature, "rootsig"}};
  const auto *Found =
      find_if(Prefixes, [&](const auto &P) { return P.first == Stage; });
  return formatv("{0}_{1}_{2}",
                 Found == std::end(Prefixes) ? "lib" : Found->second,
                 Model.getMajor(), Model.getMinor().value_or(0));
}

std::optional<Triple> dxstep::parseProfile(StringRef Profile) {
  if (auto Name =
          clang::driver::toolchains::HLSLToolChain::parseTargetProfile(Profile))
    return Triple(*Name);
  return std::nullopt;
}
