// Among an entry point's properties, each of these stages has a tag, followed
// by a node of fields:
//
//   !{i32 2, !{i32 3, i32 4}}   ; a domain shader: quads, four control points

#include "dxil/StageState.h"
#include "dxil/Operands.h"

using namespace llvm;
using namespace dxstep::operands;

namespace dxstep {

constexpr std::pair<Triple::EnvironmentType, PropertyTag> Tags[] = {
    {Triple::Geometry, PropertyTag::Geometry},
    {Triple::Domain, PropertyTag::Domain},
    {Triple::Hull, PropertyTag::Hull},
    {Triple::Mesh, PropertyTag::Mesh},
    {Triple::Amplification, PropertyTag::Amplification}};

unsigned primitives::countVertices(unsigned InputPrimitive) {
  constexpr unsigned Counts[FirstPatch] = {0, 1, 2, 3, 0, 0, 4, 6};
  if (InputPrimitive < FirstPatch)
    return Counts[InputPrimitive];
  const unsigned Points = InputPrimitive - FirstPatch + 1;
  return Points <= MaxControlPoints ? Points : 0;
}

/// Calls \p Visit with the fields of the stage's node, in their order.
static void withFields(StageState &S, auto Visit) {
  if (S.Stage == Triple::Geometry)
    Visit(S.InputPrimitive, S.MaxVertices, S.Streams, S.OutputTopology,
          S.Instances);
  else if (S.Stage == Triple::Domain)
    Visit(S.Domain, S.InputControlPoints);
  else if (S.Stage == Triple::Hull)
    Visit(S.PatchConstantFunction, S.InputControlPoints, S.OutputControlPoints,
          S.Domain, S.Partitioning, S.OutputTopology, S.MaxTessFactor);
  else if (S.Stage == Triple::Mesh)
    Visit(S.Threads, S.MaxVertices, S.MaxPrimitives, S.OutputTopology,
          S.PayloadSize);
  else
    Visit(S.Threads, S.PayloadSize);
}

MDNode *writeStageState(LLVMContext &Context, StageState State) {
  auto Number = [&](unsigned Value) -> Metadata * {
    return ConstantAsMetadata::get(
        ConstantInt::get(Type::getInt32Ty(Context), Value));
  };
  auto Write = makeVisitor(
      Number,
      [&](float Value) -> Metadata * {
        return ConstantAsMetadata::get(
            ConstantFP::get(Context, APFloat(Value)));
      },
      [](const Function *F) -> Metadata * {
        return ValueAsMetadata::get(const_cast<Function *>(F));
      },
      [&](std::array<unsigned, 3> Size) -> Metadata * {
        return MDNode::get(Context,
                           {Number(Size[0]), Number(Size[1]), Number(Size[2])});
      });
  MDNode *Tagged = nullptr;
  for (auto [Stage, Tag] : Tags)
    if (Stage == State.Stage)
      withFields(State, [&](auto &...Fields) {
        Tagged =
            MDNode::get(Context, {Number(to_underlying(Tag)),
                                  MDNode::get(Context, {Write(Fields)...})});
      });
  return Tagged;
}

static StageState readFields(Triple::EnvironmentType Stage,
                             const MDNode &Node) {
  auto Number = [](const MDNode *From, unsigned I) -> unsigned {
    return std::min<uint64_t>(numberAt(From, I), UINT32_MAX);
  };
  unsigned Next = 0;
  auto Read =
      makeVisitor([&](unsigned &Field) { Field = Number(&Node, Next++); },
                  [&](float &Field) {
                    const auto *Given =
                        dyn_cast_or_null<ConstantFP>(valueAt(&Node, Next++));
                    if (Given && Given->getType()->isFloatTy())
                      Field = Given->getValueAPF().convertToFloat();
                  },
                  [&](const Function *&Field) {
                    Field = dyn_cast_or_null<Function>(valueAt(&Node, Next++));
                  },
                  [&](std::array<unsigned, 3> &Field) {
                    const MDNode *Size = nodeAt(&Node, Next++);
                    Field = {Number(Size, 0), Number(Size, 1), Number(Size, 2)};
                  });
  StageState State{.Stage = Stage};
  withFields(State, [&](auto &...Fields) { (Read(Fields), ...); });
  return Next == Node.getNumOperands() ? State : StageState();
}

static StageState readProperties(const MDNode *Properties) {
  for (auto [Stage, Tag] : Tags)
    if (const MDNode *Node =
            nodeAt(Properties, findTag(Properties, to_underlying(Tag))))
      return readFields(Stage, *Node);
  return {};
}

StageState readStageState(const EntryRecord &Entry) {
  return readProperties(Entry.properties());
}

StageState readPendingState(const Function &Entry) {
  return readProperties(Entry.getMetadata(PendingState));
}

} // namespace dxstep
