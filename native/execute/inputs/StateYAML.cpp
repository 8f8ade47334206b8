// Reads and writes samplers, and the fixed state of a draw.

#include "execute/inputs/BufferYAML.h"

using namespace llvm;
using namespace dxstep::exec;

LLVM_YAML_IS_SEQUENCE_VECTOR(VertexAttribute)

namespace llvm::yaml {

template <> struct ScalarEnumerationTraits<Filter> {
  static void enumeration(IO &IO, Filter &V) {
    mapEnum(IO, V, {"Nearest", "Linear"});
  }
};

template <> struct ScalarEnumerationTraits<AddressMode> {
  static void enumeration(IO &IO, AddressMode &V) {
    mapEnum(IO, V, {"Clamp", "Repeat", "Mirror", "Border", "MirrorOnce"});
  }
};

template <> struct ScalarEnumerationTraits<Comparison> {
  static void enumeration(IO &IO, Comparison &V) {
    mapEnum(IO, V,
            {"Never", "Less", "Equal", "LessEqual", "Greater", "NotEqual",
             "GreaterEqual", "Always"});
  }
};

template <> struct ScalarEnumerationTraits<Topology> {
  static void enumeration(IO &IO, Topology &V) {
    mapEnum(IO, V,
            {"TriangleList", "TriangleStrip", "PointList", "LineList",
             "PatchList"});
  }
};

template <> struct ScalarEnumerationTraits<Mesh> {
  static void enumeration(IO &IO, Mesh &V) {
    mapEnum(IO, V, {"Screen", "Quad", "Cube", "Sphere"});
  }
};

template <> struct ScalarEnumerationTraits<Culling> {
  static void enumeration(IO &IO, Culling &V) {
    mapEnum(IO, V, {"None", "Front", "Back"});
  }
};

template <> struct MappingTraits<VertexAttribute> {
  static void mapping(IO &IO, VertexAttribute &A) {
    std::string Name = A.Type.Name.str();
    IO.mapRequired("Format", Name);
    IO.mapRequired("Channels", A.Channels);
    IO.mapRequired("Offset", A.Offset);
    IO.mapRequired("Name", A.Name);
    const Format *Type = Format::named(Name);
    if (Type && A.Channels >= 1 && A.Channels <= 4)
      A.Type = *Type;
    else
      IO.setError(
          "an attribute has 1 to 4 channels, of a format such as Float32");
  }
};

void MappingTraits<Sampler>::mapping(IO &IO, Sampler &S) {
  IO.mapRequired("Name", S.Name);
  IO.mapOptional("Kind", S.Kind, "Sampler");
  IO.mapOptional("MinFilter", S.Min);
  IO.mapOptional("MagFilter", S.Mag);
  IO.mapOptional("MipFilter", S.Mip, Filter::Nearest);
  IO.mapOptional("Address", S.Address[0]);
  IO.mapOptional("AddressV", S.Address[1], S.Address[0]);
  IO.mapOptional("AddressW", S.Address[2], S.Address[0]);
  IO.mapOptional("MinLOD", S.MinLOD);
  IO.mapOptional("MaxLOD", S.MaxLOD);
  IO.mapOptional("MipLODBias", S.Bias);
  IO.mapOptional("ComparisonOp", S.Compare);
}

void MappingTraits<DrawState>::mapping(IO &IO, DrawState &D) {
  const std::string None;
  IO.mapOptional("VertexBuffer", D.VertexBuffer, None);
  IO.mapOptional("VertexAttributes", D.Attributes);
  std::string Only = D.Targets.size() == 1 ? D.Targets.front() : None;
  IO.mapOptional("RenderTarget", Only, None);
  if (Only.empty())
    IO.mapOptional("RenderTargets", D.Targets);
  else
    D.Targets = {Only};
  IO.mapOptional("Topology", D.Primitives, Topology::TriangleList);
  IO.mapOptional("Mesh", D.Model);
  IO.mapOptional("IndexBuffer", D.IndexBuffer, None);
  IO.mapOptional("DepthBuffer", D.DepthBuffer, None);
  IO.mapOptional("DepthFunc", D.DepthTest, Comparison::Less);
  IO.mapOptional("CullMode", D.Cull, Culling::None);
  IO.mapOptional("FrontCounterClockwise", D.FrontCounterClockwise, true);
  if (D.Targets.size() > 8)
    IO.setError("there are at most 8 render targets");
}

} // namespace llvm::yaml
