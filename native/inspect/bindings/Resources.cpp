#include "inspect/bindings/Resources.h"
#include "dxil/Heap.h"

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

const api::Declaration *
dxstep::findDeclaration(const DeclarationIndex &Declared, const Resource &R) {
  const auto Namesakes = Declared.lookup(R.Name);
  for (const api::Declaration *Entry : Namesakes)
    if (Entry->Class == describeClass(R.Class) &&
        (R.Kind != dxil::ResourceKind::StructuredBuffer ||
         (Entry->Elements &&
          Entry->Elements->front().Size.value_or(0) == R.Bytes)))
      return Entry;
  return Namesakes.empty() ? nullptr : Namesakes.front();
}

static api::ResourceType describeType(const Resource &R) {
  api::ResourceType Result{.Name = R.Name,
                           .Class = describeClass(R.Class),
                           .Kind = getKindName(R.Kind).str(),
                           .Format = api::nonEmpty(getFormatName(R.Format)),
                           .Counter = R.Counter,
                           .RasterizerOrdered = R.RasterizerOrdered,
                           .GloballyCoherent = R.GloballyCoherent,
                           .Comparison = R.ComparisonSampler};
  if (R.Kind == dxil::ResourceKind::StructuredBuffer)
    Result.Stride = R.Bytes;
  return Result;
}

api::Binding dxstep::describeBinding(const Resource &R,
                                     const api::Declaration *Declared) {
  api::Binding Result{describeType(R), {}};
  if (Declared) {
    Result.Declared::operator=(*Declared);
    Result.Type = Declared->Type;
  }
  Result.Space = R.Space;
  Result.Register = R.Register;
  Result.Count = R.Count;
  Result.Implicit = R.Implicit;
  return Result;
}

api::HeapAccess dxstep::describeHeapAccess(const Resource &R,
                                           const api::Declaration *Declared,
                                           const Snapshot &Step) {
  api::HeapAccess Result{describeType(R), {}};
  Result.Heap = R.Class == dxil::ResourceClass::Sampler
                    ? api::HeapAccessHeap::SamplerDescriptorHeap
                    : api::HeapAccessHeap::ResourceDescriptorHeap;
  Result.NonUniform = R.NonUniform;
  for (const CallInst *Call : R.Creations)
    if (const unsigned Line = Step.irLine(*Call))
      Result.IRLines.push_back(Line);
  if (std::optional<uint32_t> Index = findConstantIndex(R))
    Result.Index = std::to_string(*Index);
  if (Declared)
    Result.Declared::operator=(*Declared);
  if (Declared && Declared->Index) {
    Result.Type = Declared->Type;
    Result.Index = Declared->Index;
  }
  return Result;
}
