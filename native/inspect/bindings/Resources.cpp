#include "inspect/bindings/Resources.h"
#include "support/Command.h"

using namespace llvm;
using namespace dxstep;

/// The names of LLVM's printer, which keeps them to itself.
static json::Value getFormatName(dxil::ElementType Format) {
  static constexpr const char *Names[] = {
      "i1",        "i16",       "u16",       "i32",       "u32",
      "i64",       "u64",       "f16",       "f32",       "f64",
      "snorm_f16", "unorm_f16", "snorm_f32", "unorm_f32", "snorm_f64",
      "unorm_f64", "p32i8",     "p32u8"};
  uint32_t Index = to_underlying(Format) - 1;
  return Index < std::size(Names) ? json::Value(Names[Index]) : nullptr;
}

json::Object dxstep::toJSON(const Resource &R) {
  json::Object Result{{"name", jsonText(R.Name)},
                      {"class", getClassName(R.Class)},
                      {"kind", getKindName(R.Kind)},
                      {"format", getFormatName(R.Format)},
                      {"space", R.Space},
                      {"register", R.Register},
                      {"count", R.Count},
                      {"counter", R.Counter},
                      {"implicit", R.Implicit}};
  if (R.Kind == dxil::ResourceKind::StructuredBuffer)
    Result["stride"] = R.Bytes;
  if (R.RasterizerOrdered)
    Result["rasterizerOrdered"] = true;
  if (R.GloballyCoherent)
    Result["globallyCoherent"] = true;
  if (R.ComparisonSampler)
    Result["comparison"] = true;
  return Result;
}
