#include "inspect/bindings/Resources.h"

using namespace llvm;
using namespace dxstep;

/// The names of LLVM's printer, which keeps them to itself.
static StringRef getFormatName(dxil::ElementType Format) {
  static constexpr const char *Names[] = {
      "i1",        "i16",       "u16",       "i32",       "u32",
      "i64",       "u64",       "f16",       "f32",       "f64",
      "snorm_f16", "unorm_f16", "snorm_f32", "unorm_f32", "snorm_f64",
      "unorm_f64", "p32i8",     "p32u8"};
  uint32_t Index = to_underlying(Format) - 1;
  return Index < std::size(Names) ? Names[Index] : "";
}

api::ResourceClass dxstep::describeClass(dxil::ResourceClass Class) {
  return *api::named<api::ResourceClass>(getClassName(Class));
}

api::Binding dxstep::describeBinding(const Resource &R, api::Declared Place) {
  api::Binding Result{.Name = R.Name,
                      .Class = describeClass(R.Class),
                      .Kind = getKindName(R.Kind).str(),
                      .Format = api::nonEmpty(getFormatName(R.Format)),
                      .Space = R.Space,
                      .Register = R.Register,
                      .Count = R.Count,
                      .Counter = R.Counter,
                      .Implicit = R.Implicit,
                      .RasterizerOrdered = R.RasterizerOrdered,
                      .GloballyCoherent = R.GloballyCoherent,
                      .Comparison = R.ComparisonSampler};
  Result.Declared::operator=(std::move(Place));
  if (R.Kind == dxil::ResourceKind::StructuredBuffer)
    Result.Stride = R.Bytes;
  return Result;
}
