// Reads and writes a pipeline, and checks that its names refer to something.

#include "execute/inputs/Pipeline.h"
#include "execute/inputs/BufferYAML.h"
#include "execute/inputs/Images.h"
#include "support/LimitError.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace dxstep::exec;

LLVM_YAML_IS_SEQUENCE_VECTOR(Buffer)
LLVM_YAML_IS_SEQUENCE_VECTOR(DescriptorSet)
LLVM_YAML_IS_SEQUENCE_VECTOR(Expectation)
LLVM_YAML_IS_SEQUENCE_VECTOR(Resource)
LLVM_YAML_IS_SEQUENCE_VECTOR(RootParameter)
LLVM_YAML_IS_SEQUENCE_VECTOR(Sampler)
LLVM_YAML_IS_SEQUENCE_VECTOR(Shader)

static std::optional<dxil::ResourceClass> classOf(StringRef Kind) {
  if (Kind == "ConstantBuffer")
    return dxil::ResourceClass::CBuffer;
  if (Kind == "Sampler")
    return dxil::ResourceClass::Sampler;
  bool Writable = Kind.consume_front("RW");
  if (!is_contained({"Buffer", "StructuredBuffer", "ByteAddressBuffer",
                     "Texture1D", "Texture1DArray", "Texture2D",
                     "Texture2DArray", "Texture2DMS", "Texture2DMSArray",
                     "Texture3D", "TextureCube", "TextureCubeArray"},
                    Kind))
    return std::nullopt;
  return Writable ? dxil::ResourceClass::UAV : dxil::ResourceClass::SRV;
}

static void refuseKeys(yaml::IO &IO, std::initializer_list<StringRef> Keys) {
  if (IO.outputting())
    return;
  for (StringRef Key : IO.keys())
    if (is_contained(Keys, Key))
      IO.setError("the interpreter does not support '" + Key + "'");
}

namespace llvm::yaml {

template <> struct ScalarEnumerationTraits<RootKind> {
  static void enumeration(IO &IO, RootKind &V) {
    mapEnum(IO, V, {"Constant", "DescriptorTable", "RootDescriptor"});
  }
};

template <> struct ScalarEnumerationTraits<Rule> {
  static void enumeration(IO &IO, Rule &V) {
    mapEnum(IO, V, {"BufferExact", "BufferFloatULP", "BufferFloatEpsilon"});
  }
};

template <> struct ScalarEnumerationTraits<Denormals> {
  static void enumeration(IO &IO, Denormals &V) {
    mapEnum(IO, V, {"Any", "FTZ", "Preserve"});
  }
};

template <> struct MappingTraits<Register> {
  static void mapping(IO &IO, Register &R) {
    IO.mapOptional("Register", R.Number, Register::FirstSpare);
    IO.mapRequired("Space", R.Space);
  }
};

template <> struct MappingTraits<VulkanBinding> {
  static void mapping(IO &IO, VulkanBinding &B) {
    IO.mapRequired("Binding", B.Binding);
    IO.mapOptional("CounterBinding", B.Counter);
  }
};

template <> struct MappingTraits<Resource> {
  static void mapping(IO &IO, Resource &R) {
    IO.mapRequired("Name", R.Name);
    IO.mapRequired("Kind", R.Kind);
    IO.mapOptional("HasCounter", R.HasCounter, false);
    IO.mapOptional("TilesMapped", R.TilesMapped);
    IO.mapOptional("IsReserved", R.IsReserved);
    IO.mapOptional("UnmappedElements", R.UnmappedElements);
    IO.mapOptional("DirectXBinding", R.Binding);
    IO.mapOptional("VulkanBinding", R.Vulkan);
    IO.mapOptional("HeapIndex", R.HeapIndex);
    if (auto Class = classOf(R.Kind))
      R.Class = *Class;
    else if (!IO.error())
      IO.setError("the interpreter has no resource kind '" + R.Kind + "'");
  }
};

template <> struct MappingTraits<DescriptorSet> {
  static void mapping(IO &IO, DescriptorSet &Set) {
    IO.mapRequired("Resources", Set.Resources);
  }
};

template <> struct MappingTraits<RootParameter> {
  static void mapping(IO &IO, RootParameter &P) {
    IO.mapRequired("Kind", P.Kind);
    if (P.Kind == RootKind::RootDescriptor) {
      IO.mapRequired("Resource", P.Bound);
    } else if (P.Kind == RootKind::Constant) {
      IO.mapRequired("Name", P.Bound.Name);
      P.Bound.Class = dxil::ResourceClass::CBuffer;
    }
  }
};

template <> struct MappingTraits<RootParameters> {
  static void mapping(IO &IO, RootParameters &P) {
    IO.mapOptional("RootParameters", P.List);
  }
};

template <> struct MappingTraits<RuntimeSettings> {
  static void mapping(IO &IO, RuntimeSettings &S) {
    IO.mapOptional("DirectX", S.DirectX);
  }
};

template <> struct MappingTraits<Expectation> {
  static void mapping(IO &IO, Expectation &E) {
    IO.mapRequired("Result", E.Name);
    IO.mapRequired("Rule", E.By);
    IO.mapRequired("Actual", E.Actual);
    IO.mapRequired("Expected", E.Expected);
    if (E.By == Rule::Exact)
      return;
    if (E.By == Rule::ULP)
      IO.mapRequired("ULPT", E.ULPs);
    else
      IO.mapRequired("Epsilon", E.Epsilon);
    IO.mapOptional("DenormMode", E.Denorm);
    if (E.By == Rule::ULP)
      IO.mapOptional("ZeroTolerance", E.ZeroTolerance, 0.0);
  }
};

template <> struct MappingTraits<Shader> {
  static void mapping(IO &IO, Shader &S) {
    refuseKeys(IO, {"SpecializationConstants"});
    IO.mapRequired("Stage", S.Stage);
    IO.mapRequired("Entry", S.Entry);
    if (!IO.error() &&
        !is_contained({"Compute", "Vertex", "Pixel"}, StringRef(S.Stage)))
      IO.setError(
          "the interpreter runs only compute, vertex and pixel shaders");
  }
};

template <> struct MappingTraits<DispatchSize> {
  static void mapping(IO &IO, DispatchSize &D) {
    IO.mapOptional("DispatchGroupCount", D.Groups);
    IO.mapOptional("VertexCount", D.VertexCount);
    IO.mapOptional("InstanceCount", D.InstanceCount, 1U);
    if (D.Groups.size() > 3 ||
        any_of(D.Groups, [](uint32_t N) { return N > 65535; }))
      IO.setError("'DispatchGroupCount' is three numbers of at most 65535");
  }
};

template <> struct MappingTraits<Pipeline> {
  static void mapping(IO &IO, Pipeline &P) {
    refuseKeys(IO, {"AccelerationStructures", "PushConstants"});
    IO.mapOptional("Shaders", P.Shaders);
    IO.mapOptional("RuntimeSettings", P.Settings);
    IO.mapOptional("Buffers", P.Buffers);
    IO.mapOptional("Samplers", P.Samplers);
    IO.mapOptional("Results", P.Results);
    IO.mapOptional("DescriptorSets", P.Sets);
    IO.mapOptional("Bindings", P.Draw);
    IO.mapOptional("DispatchParameters", P.Dispatch);
  }
};

} // namespace llvm::yaml

Buffer *Pipeline::buffer(StringRef Name) {
  auto Found = find_if(Buffers, [&](Buffer &B) { return B.Name == Name; });
  return Found == Buffers.end() ? nullptr : &*Found;
}

const Sampler *Pipeline::sampler(StringRef Name) const {
  auto Found =
      find_if(Samplers, [&](const Sampler &S) { return S.Name == Name; });
  return Found == Samplers.end() ? nullptr : &*Found;
}

std::vector<Buffer *> Pipeline::targets() {
  std::vector<Buffer *> All;
  if (!Draw)
    return All;
  for (const std::string &Name : Draw->Targets)
    All.push_back(buffer(Name));
  if (!Draw->DepthBuffer.empty())
    All.push_back(buffer(Draw->DepthBuffer));
  return All;
}

bool Pipeline::isVolume(StringRef Name) const {
  return any_of(Sets, [&](const DescriptorSet &Set) {
    return any_of(Set.Resources, [&](const Resource &R) {
      return R.Name == Name && StringRef(R.Kind).ends_with("3D");
    });
  });
}

static Error checkDraw(Pipeline &P) {
  if (!P.Draw)
    return Error::success();
  std::vector<std::string> Names = P.Draw->Targets;
  for (const std::string &Name :
       {P.Draw->VertexBuffer, P.Draw->IndexBuffer, P.Draw->DepthBuffer})
    if (!Name.empty())
      Names.push_back(Name);
  for (const std::string &Name : Names)
    if (!P.buffer(Name))
      return createStringError("'Bindings' names the buffer '" + Name +
                               "', which is not in 'Buffers'");
  const std::vector<Buffer *> Targets = P.targets();
  for (const Buffer *B : Targets) {
    const Extent &Size = B->Texture, &First = Targets.front()->Texture;
    const uint64_t Texels =
        uint64_t{Size.Width} * Size.Height * Size.SampleCount;
    if (Texels == 0 || B->Channels > 4 || Texels * B->texelSize() > B->size())
      return createStringError("the target '" + B->Name +
                               "' needs 1 to 4 channels, and 'OutputProps' "
                               "that fit its size");
    if (Size.Width != First.Width || Size.Height != First.Height ||
        Size.SampleCount != First.SampleCount || Size.Depth > 1)
      return createStringError("the targets must have one size, one "
                               "'SampleCount' and a 'Depth' of 1");
  }
  const Buffer *Depth = P.Draw->DepthBuffer.empty() ? nullptr : Targets.back();
  if (Depth && (Depth->Type.Kind != Format::Float || Depth->Type.Size != 4 ||
                Depth->Channels != 1))
    return createStringError("the 'DepthBuffer' must be one Float32 channel");
  return Error::success();
}

static Error checkResults(Pipeline &P) {
  for (const Expectation &E : P.Results) {
    for (StringRef Name : {StringRef(E.Actual), StringRef(E.Expected)})
      if (!P.buffer(Name))
        return createStringError("result '" + E.Name + "' names the buffer '" +
                                 Name + "', which is not in 'Buffers'");
    const Format &Type = P.buffer(E.Actual)->Type;
    if (E.By == Rule::Exact)
      continue;
    if (Type.Kind != Format::Float)
      return createStringError("BufferFloat only accepts Float buffers");
    if (Type.Name != P.buffer(E.Expected)->Type.Name)
      return createStringError("Buffers must have the same type");
  }
  return Error::success();
}

/// The gap keeps an index past the end of one array from reaching the next.
static void spreadSpareRegisters(Pipeline &P) {
  uint32_t Next = Register::FirstSpare;
  for (DescriptorSet &Set : P.Sets) {
    for (Resource &R : Set.Resources) {
      if (!R.Binding || R.Binding->Number != Register::FirstSpare)
        continue;
      const Buffer *B = P.buffer(R.Name);
      R.Binding->Number = Next;
      Next += (B ? B->Data.size() : 1) + 1024;
    }
  }
}

Expected<Pipeline> dxstep::exec::readPipeline(StringRef YAML) {
  std::string Problem;
  auto KeepFirst = [](const SMDiagnostic &D, void *Out) {
    auto &Text = *static_cast<std::string *>(Out);
    if (Text.empty())
      raw_string_ostream(Text)
          << "line " << D.getLineNo() << " of the inputs: " << D.getMessage();
  };
  BufferContext Context;
  yaml::Input In(YAML, &Context, KeepFirst, &Problem);
  Pipeline P;
  In >> P;
  if (Context.TotalBytes > MaxBufferBytes)
    return make_error<LimitError>(Problem);
  if (In.error())
    return createStringError(Problem.empty() ? "the inputs are not valid YAML"
                                             : Problem);
  P.Dispatch.Groups.resize(3, 1);
  spreadSpareRegisters(P);
  if (Error E = joinErrors(checkResults(P), checkDraw(P)))
    return E;
  for (Buffer &B : P.Buffers)
    if (std::optional<Pattern> Shows = std::exchange(B.Shows, std::nullopt))
      paintPattern(B, *Shows, P.isVolume(B.Name));
  return P;
}

void dxstep::exec::printYAML(raw_ostream &OS, Pipeline &P) {
  BufferContext Context;
  yaml::Output Out(OS, &Context);
  Out << P;
}

void dxstep::exec::printExactYAML(raw_ostream &OS, Pipeline &P) {
  BufferContext Context{.Exact = true};
  yaml::Output Out(OS, &Context);
  Out << P;
}
