// Reads the resources that dx.resources records, and finds the dx.op calls
// that create their handles.

#include "inspect/bindings/Operands.h"
#include "inspect/bindings/Resources.h"
#include "support/Opcodes.h"
#include <map>

using namespace llvm;
using namespace dxstep;
using namespace dxstep::operands;
using dxil::ResourceClass;

static void readProperties(Resource &R, const MDNode *Tags) {
  auto Read = [&](dxil::ExtPropTags Tag) {
    return numberAt(Tags, findTag(Tags, to_underlying(Tag)));
  };
  R.Format = dxil::ElementType(Read(dxil::ExtPropTags::ElementType));
  R.Bytes = Read(dxil::ExtPropTags::StructuredBufferStride);
}

static Resource readRecord(const MDNode *Record, ResourceClass Class) {
  Resource R;
  R.Class = Class;
  R.Record = Record;
  R.RecordID = numberAt(Record, 0);
  R.Name = textAt(Record, 2);
  R.Space = numberAt(Record, 3);
  R.Register = numberAt(Record, 4);
  R.Count = numberAt(Record, 5);
  if (R.Count == UINT32_MAX || R.Count == 0U)
    R.Count.reset();

  uint32_t Detail = numberAt(Record, 6);
  switch (Class) {
  case ResourceClass::SRV:
    R.Kind = dxil::ResourceKind(Detail);
    readProperties(R, nodeAt(Record, 8));
    break;
  case ResourceClass::UAV:
    R.Kind = dxil::ResourceKind(Detail);
    R.GloballyCoherent = numberAt(Record, 7);
    R.Counter = numberAt(Record, 8);
    R.RasterizerOrdered = numberAt(Record, 9);
    readProperties(R, nodeAt(Record, 10));
    break;
  case ResourceClass::CBuffer:
    R.Kind = dxil::ResourceKind::CBuffer;
    R.Bytes = Detail;
    break;
  case ResourceClass::Sampler:
    R.Kind = dxil::ResourceKind::Sampler;
    R.ComparisonSampler =
        dxil::SamplerType(Detail) == dxil::SamplerType::Comparison;
    break;
  }
  return R;
}

static uint64_t fieldOf(const Value *Struct, unsigned I) {
  const auto *C = dyn_cast_or_null<Constant>(Struct);
  if (!C || !C->getType()->isStructTy())
    return 0;
  return asNumber(C->getAggregateElement(I)).value_or(0);
}

static void findCreations(const Module &M, std::vector<Resource> &List) {
  std::map<std::pair<uint64_t, uint64_t>, Resource *> ByID;
  std::map<std::tuple<uint64_t, uint64_t, uint64_t>, Resource *> ByRegister;
  for (Resource &R : List) {
    ByID.try_emplace({to_underlying(R.Class), R.RecordID}, &R);
    ByRegister.try_emplace(
        {to_underlying(R.Class), R.Space, R.Register.value_or(0)}, &R);
  }

  for (const Function &F : M) {
    if (!isDXILOp(F))
      continue;
    for (const CallInst *Call : callsOf(F)) {
      const Value *First = argAt(*Call, 1);
      Resource *R = nullptr;
      if (opcodeOf(*Call) == opcodes::CreateHandle)
        R = ByID[{asNumber(First).value_or(0),
                  asNumber(argAt(*Call, 2)).value_or(0)}];
      else if (opcodeOf(*Call) == opcodes::CreateHandleFromBinding)
        R = ByRegister[{fieldOf(First, 3), fieldOf(First, 2),
                        fieldOf(First, 0)}];
      if (R)
        R->Creations.push_back(Call);
    }
  }
}

std::vector<Resource> dxstep::readResourceMetadata(const Module &M) {
  std::vector<Resource> List;
  const MDNode *Lists = firstNode(M, "dx.resources");
  for (ResourceClass Class : {ResourceClass::SRV, ResourceClass::UAV,
                              ResourceClass::CBuffer, ResourceClass::Sampler})
    for (const MDNode *Record : nodesOf(nodeAt(Lists, to_underlying(Class))))
      List.push_back(readRecord(Record, Class));
  findCreations(M, List);
  return List;
}
