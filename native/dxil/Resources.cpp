// The table of a module's resources, and the way from a handle back to one.

#include "dxil/Resources.h"
#include "dxil/Heap.h"
#include "dxil/Operands.h"
#include "dxil/Operations.h"
#include "llvm/ADT/Enum.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/DXILResource.h"
#include "llvm/BinaryFormat/DXContainer.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;
using namespace dxstep;
using namespace dxstep::operands;

void Resource::setType(TargetExtType *Ty, const DataLayout &DL) {
  dxil::ResourceTypeInfo Info(Ty);
  HandleTy = Ty;
  Class = Info.getResourceClass();
  Kind = Info.getResourceKind();
  RasterizerOrdered = Info.isUAV() && Info.getUAV().IsROV;
  ComparisonSampler = Info.isSampler() &&
                      Info.getSamplerType() == dxil::SamplerType::Comparison;
  if (Info.isCBuffer())
    Bytes = Info.getCBufferSize(DL);
  if (Info.isStruct())
    Bytes = Info.getStruct(DL).Stride;
  if (Info.isTyped()) {
    Format = Info.getTyped().DXILStorageTy;
    Components = Info.getTyped().ElementCount;
  }
}

uint32_t Resource::lastRegister() const {
  return Count ? SaturatingAdd(Register.value_or(0), *Count - 1) : UINT32_MAX;
}

std::string Resource::label() const {
  if (!Name.empty())
    return Name;
  std::string Label = "the unnamed " + getClassName(Class).str();
  if (FromHeap)
    Label += " from the heap";
  if (Register)
    Label += " at " + formatRegisters(Class, *Register, *Register);
  return Label;
}

std::string dxstep::formatRegisters(dxil::ResourceClass Class, uint32_t First,
                                    uint32_t Last) {
  char Letter = "tubs"[to_underlying(Class)];
  if (First == Last)
    return formatv("{0}{1}", Letter, First);
  if (Last == UINT32_MAX)
    return formatv("{0}{1} and up", Letter, First);
  return formatv("{0}{1}–{0}{2}", Letter, First, Last);
}

StringRef dxstep::getClassName(dxil::ResourceClass Class) {
  return Class == dxil::ResourceClass::CBuffer ? "CBuffer"
                                               : getResourceClassName(Class);
}

StringRef dxstep::getKindName(dxil::ResourceKind Kind) {
  StringRef Name =
      dxbc::PSV::getResourceKinds().toString(dxbc::PSV::ResourceKind(Kind));
  return Name.empty() ? "Invalid" : Name;
}

/// Between dxil-translate-metadata and dxil-op-lower a resource has both a
/// record and intrinsic calls.
static void merge(std::vector<Resource> &Recorded,
                  std::vector<Resource> Called) {
  auto KeyOf = [](const Resource &R) {
    return std::tuple(R.Class, R.Space, R.Register, R.Count, R.Kind, R.Name);
  };
  std::map<decltype(KeyOf(Resource())), size_t> Places;
  for (auto [I, R] : enumerate(Recorded))
    Places.try_emplace(KeyOf(R), I);
  for (Resource &R : Called) {
    auto Place = Places.find(KeyOf(R));
    if (Place == Places.end()) {
      Recorded.push_back(std::move(R));
      continue;
    }
    Resource &Same = Recorded[Place->second];
    Same.HandleTy = R.HandleTy;
    Same.Components = R.Components;
    append_range(Same.Creations, R.Creations);
  }
}

ResourceTable::ResourceTable(const Module &M) : List(readResourceMetadata(M)) {
  merge(List, readHandleCalls(M));
  append_range(List, readHeapCreations(M));
  Bound = count_if(List, [](const Resource &R) { return !R.FromHeap; });
  auto Order = [](const Resource &R) {
    return std::tuple(R.FromHeap, R.Class, R.Space, !R.Register,
                      R.Register.value_or(R.OrderID), StringRef(R.Name));
  };
  stable_sort(List, [&](const Resource &L, const Resource &R) {
    return Order(L) < Order(R);
  });

  for (auto [I, R] : enumerate(List)) {
    for (const CallInst *Call : R.Creations)
      Index[Call] = I;
    if (R.Symbol && isa<GlobalVariable>(R.Symbol->stripPointerCasts()))
      Index[R.Symbol->stripPointerCasts()] = I;
  }
  findCounters(M);
}

void ResourceTable::findCounters(const Module &M) {
  for (const Function &F : M) {
    if (F.getIntrinsicID() != Intrinsic::dx_resource_updatecounter)
      continue;
    for (const CallInst *Call : callsOf(F))
      if (Call->arg_size() == 2 && asNumber(Call->getArgOperand(1)) != 0U)
        for (const Resource *R : trace(*Call->getArgOperand(0)))
          List[R - List.data()].Counter = true;
  }
}

const Resource *ResourceTable::find(const CallInst &Creation) const {
  auto Found = Index.find(&Creation);
  return Found == Index.end() ? nullptr : &List[Found->second];
}

using Worklist = SmallSetVector<const Value *, 16>;

/// Adds whatever writes to a variable: stores, copies, and calls that get it
/// as the object to construct or assign.
static void addWriters(const Value &Variable, Worklist &Work) {
  Worklist Pointers;
  Pointers.insert(&Variable);
  for (size_t I = 0; I < Pointers.size(); ++I) {
    for (const Use &U : Pointers[I]->uses()) {
      const User *Writer = U.getUser();
      if (isa<GEPOperator>(Writer))
        Pointers.insert(Writer);
      else if (isa<StoreInst>(Writer) && U.getOperandNo() == 1)
        Work.insert(Writer->getOperand(0));
      else if (isa<CallInst>(Writer) && U.getOperandNo() == 0)
        Work.insert(Writer);
      else if (isa<StoreInst>(Writer) && isa<AllocaInst>(Writer->getOperand(1)))
        // Unoptimized code keeps `this` in a stack slot.
        for (const User *Reader : Writer->getOperand(1)->users())
          if (isa<LoadInst>(Reader))
            Pointers.insert(Reader);
    }
  }
}

/// Plain data is not followed: it may have been read from another resource.
static bool mayHoldHandle(Type *Ty) {
  SmallSetVector<Type *, 4> Types;
  Types.insert(Ty);
  for (size_t I = 0; I < Types.size(); ++I)
    Types.insert_range(Types[I]->subtypes());
  return any_of(Types, IsaPred<PointerType, TargetExtType>);
}

static void addOrigins(const Value &V, Worklist &Work) {
  if (const auto *Slot = dyn_cast<AllocaInst>(&V)) {
    if (mayHoldHandle(Slot->getAllocatedType()))
      addWriters(V, Work);
  } else if (const auto *Global = dyn_cast<GlobalVariable>(&V)) {
    if (mayHoldHandle(Global->getValueType()))
      addWriters(V, Work);
  } else if (const auto *Parameter = dyn_cast<Argument>(&V)) {
    for (const CallInst *Call : callsOf(*Parameter->getParent()))
      Work.insert(Call->getArgOperand(Parameter->getArgNo()));
  } else if (const auto *Call = dyn_cast<CallInst>(&V)) {
    std::optional<uint64_t> Opcode = opcodeOf(V);
    if (Opcode && Opcode != opcodes::AnnotateHandle &&
        Opcode != opcodes::CreateHandleForLib)
      return;
    for (const Value *Arg : Call->args())
      if (mayHoldHandle(Arg->getType()))
        Work.insert(Arg);
  } else if (isa<PHINode, InsertValueInst>(V)) {
    Work.insert_range(cast<User>(V).operand_values());
  } else if (const auto *Select = dyn_cast<SelectInst>(&V)) {
    Work.insert(Select->getTrueValue());
    Work.insert(Select->getFalseValue());
  } else if (isa<LoadInst, GEPOperator, BitCastOperator, ExtractValueInst>(V)) {
    Work.insert(cast<User>(V).getOperand(0));
  }
}

/// Many accesses lead to one variable, and from there to all of its users. So
/// a variable gets a search of its own, once.
ResourceTable::Indexes ResourceTable::reach(const Value &Start,
                                            unsigned Depth) const {
  // Past this, a chain of copies is walked in place, which takes no stack.
  constexpr unsigned MaxDepth = 16;
  SmallSetVector<unsigned, 1> Found;
  Worklist Work;
  Work.insert(&Start);
  for (size_t I = 0; I < Work.size(); ++I) {
    const Value *V = Work[I];
    if (auto Known = Index.find(V); Known != Index.end()) {
      Found.insert(Known->second);
      continue;
    }
    if (Depth < MaxDepth && isa<AllocaInst, GlobalVariable, Argument>(V) &&
        Held.try_emplace(V).second) {
      Indexes Own = reach(*V, Depth + 1);
      Held[V] = std::move(Own);
    }
    if (auto Known = Held.find(V); Known != Held.end() && Known->second)
      Found.insert_range(*Known->second);
    else
      addOrigins(*V, Work);
  }
  return Found.takeVector();
}

SmallVector<const Resource *, 1>
ResourceTable::trace(const Value &Handle) const {
  auto *Ty = dyn_cast<TargetExtType>(Handle.getType());
  SmallVector<const Resource *, 1> Found;
  for (unsigned I : reach(Handle, /*Depth=*/0))
    if (!Ty || !List[I].HandleTy || Ty == List[I].HandleTy)
      Found.push_back(&List[I]);
  return Found;
}
