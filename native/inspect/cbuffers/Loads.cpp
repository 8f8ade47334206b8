// Finds cbuffer loads in each of their forms: a load from a member's global,
// a load through llvm.dx.resource.getpointer, and a row load as an intrinsic
// or as a dx.op. A structured buffer's loads are found once they are dx.ops.

#include "inspect/cbuffers/Loads.h"
#include "dxil/Operands.h"
#include "dxil/Operations.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/DXILResource.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/IR/Operator.h"
#include <set>

using namespace llvm;
using namespace dxstep;
using namespace dxstep::operands;

namespace {
class LoadFinder {
public:
  LoadFinder(const ResourceTable &Resources, ArrayRef<CBufferLayout> Layouts);

  void visit(const Instruction &I);
  std::vector<std::vector<CBufferLoad>> take() { return std::move(Loads); }

private:
  void visitRow(const CallInst &Call, unsigned HandleOperand);
  void visitElement(const CallInst &Call);
  void visitPointer(const Instruction &I, const Value *Pointer, uint64_t Size);
  std::optional<size_t> findLayout(const Value *Handle);
  void add(size_t Layout, CBufferLoad Load, Address At);

  const ResourceTable &Resources;
  ArrayRef<CBufferLayout> Layouts;
  std::vector<std::vector<CBufferLoad>> Loads;
  /// By resource, and by the global that holds the handle.
  DenseMap<const void *, size_t> Places;
  DenseMap<const Value *, std::pair<size_t, uint64_t>> MemberGlobals;
  DenseMap<const Value *, std::optional<size_t>> Traced;
};
} // namespace

LoadFinder::LoadFinder(const ResourceTable &Resources,
                       ArrayRef<CBufferLayout> Layouts)
    : Resources(Resources), Layouts(Layouts), Loads(Layouts.size()) {
  for (auto [I, Layout] : enumerate(Layouts)) {
    Places[Layout.Binding] = I;
    Places[Layout.Handle] = I;
    for (const Member &Part : Layout.Members)
      MemberGlobals[Part.Global] = {I, Part.Offset};
  }
}

std::optional<size_t> LoadFinder::findLayout(const Value *Handle) {
  if (const auto *Load = dyn_cast<LoadInst>(Handle))
    Handle = Load->getPointerOperand();
  if (auto Place = Places.find(Handle); Place != Places.end())
    return Place->second;
  auto [Known, IsNew] = Traced.try_emplace(Handle);
  if (IsNew)
    if (auto Found = Resources.trace(*Handle); Found.size() == 1)
      if (auto Place = Places.find(Found.front()); Place != Places.end())
        Known->second = Place->second;
  return Known->second;
}

/// The end of the array that an index runs over: the outermost one around the
/// address with the index's stride, or else the outermost.
static std::optional<uint64_t> findArrayEnd(ArrayRef<Member> Members,
                                            Address At) {
  std::optional<uint64_t> Outermost;
  for (uint64_t Shift = 0;;) {
    const Member *Around = find_if(Members, [&](const Member &Part) {
      return Part.Offset + Shift <= At.Offset && At.Offset < Part.end() + Shift;
    });
    if (Around == Members.end())
      return Outermost;
    if (Around->repeats() && Around->stride() == At.LargestStep)
      return Around->end() + Shift;
    if (!Outermost && Around->Is != Member::Shape::Struct)
      Outermost = Around->end() + Shift;
    if (Around->repeats())
      Shift += alignDown(At.Offset - Shift - Around->Offset, Around->stride());
    Members = Around->Parts;
  }
}

void LoadFinder::add(size_t Layout, CBufferLoad Load, Address At) {
  Load.Offset = At.Offset;
  for (auto &[Offset, Size] : Load.Bytes)
    Offset += At.Offset;
  if (At.Step != 0) {
    if (!Load.Bytes.empty())
      At.Offset = Load.Bytes.front().first;
    uint64_t End = findArrayEnd(Layouts[Layout].Members, At)
                       .value_or(Layouts[Layout].Size);
    Load.Stride = At.Step;
    Load.Count = End > At.Offset ? divideCeil(End - At.Offset, At.Step) : 1;
  }
  Loads[Layout].push_back(std::move(Load));
}

/// Splits a number into constants and scaled indexes. A negative constant is
/// part of the user's index, as in a[i - 1], and so is left in it.
static void addTerms(const Value *Sum, uint64_t Scale, Address &At,
                     unsigned Depth = 0) {
  if (std::optional<uint64_t> Number = asNumber(Sum)) {
    At.Offset += *Number * Scale;
    return;
  }
  constexpr unsigned MaxDepth = 6;
  const auto *Op = dyn_cast<BinaryOperator>(Sum);
  if (!Op || Depth == MaxDepth) {
    At.addIndex(Scale);
    return;
  }

  const Value *Left = Op->getOperand(0);
  const Value *Right = Op->getOperand(1);
  if (Op->isCommutative() && isa<Constant>(Left))
    std::swap(Left, Right);
  constexpr uint64_t Most = 1 << 24;
  std::optional<uint64_t> Number = asNumber(Right);
  bool Small = Number && *Number != 0 && *Number < Most;
  const bool Adds = Op->getOpcode() == Instruction::Add ||
                    (Op->getOpcode() == Instruction::Or &&
                     haveNoCommonBitsSet(Left, Right, Op->getDataLayout()));
  if (Adds && Number.value_or(0) < Most) {
    addTerms(Left, Scale, At, Depth + 1);
    addTerms(Right, Scale, At, Depth + 1);
  } else if (Op->getOpcode() == Instruction::Mul && Small) {
    At.addIndex(Scale * *Number);
  } else if (Op->getOpcode() == Instruction::Shl && Small &&
             *Number < Log2_64(Most)) {
    At.addIndex(Scale << *Number);
  } else {
    At.addIndex(Scale);
  }
}

Address dxstep::splitAddress(const Value *Number, uint64_t Scale) {
  Address At;
  addTerms(Number, Scale, At);
  return At;
}

std::vector<std::pair<uint64_t, uint64_t>>
dxstep::findUsedBytes(const CallInst &Load, unsigned Count, uint64_t Size) {
  std::set<unsigned> Components;
  for (const User *U : Load.users())
    if (const auto *Extract = dyn_cast<ExtractValueInst>(U);
        Extract && Extract->getIndices().front() < Count)
      Components.insert(Extract->getIndices().front());
  std::vector<std::pair<uint64_t, uint64_t>> Bytes;
  for (unsigned Component : Components) {
    if (Component != 0 && Components.contains(Component - 1))
      Bytes.back().second += Size;
    else
      Bytes.emplace_back(Component * Size, Size);
  }
  return Bytes;
}

void LoadFinder::visitElement(const CallInst &Call) {
  const Value *Offset = argAt(Call, 3);
  const auto *Ty = dyn_cast<StructType>(Call.getType());
  if (!Offset || !Ty || Ty->getNumElements() == 0)
    return;
  // A tbuffer's layout has a binding of an earlier step, and so is not found.
  if (std::optional<size_t> Layout = findLayout(Call.getArgOperand(1)))
    add(*Layout,
        {&Call, /*WholeRow=*/false,
         findUsedBytes(Call, 4,
                       Ty->getElementType(0)->getScalarSizeInBits() / 8)},
        splitAddress(Offset, 1));
}

void LoadFinder::visitRow(const CallInst &Call, unsigned HandleOperand) {
  const Value *Row = argAt(Call, HandleOperand + 1);
  const auto *Ty = dyn_cast<StructType>(Call.getType());
  if (!Row || !Ty || Ty->getNumElements() == 0)
    return;
  std::optional<size_t> Layout = findLayout(Call.getArgOperand(HandleOperand));
  if (!Layout)
    return;

  const unsigned Count = Ty->getNumElements();
  add(*Layout,
      {&Call, /*WholeRow=*/true, findUsedBytes(Call, Count, RowBytes / Count)},
      splitAddress(Row, RowBytes));
}

void LoadFinder::visitPointer(const Instruction &I, const Value *Pointer,
                              uint64_t Size) {
  constexpr unsigned ConstantAddressSpace = 2;
  if (Pointer->getType()->getPointerAddressSpace() != ConstantAddressSpace)
    return;
  const DataLayout &DL = I.getDataLayout();
  unsigned Width = DL.getIndexTypeSizeInBits(Pointer->getType());
  SmallMapVector<Value *, APInt, 4> Indexes;
  APInt Constant(Width, 0);
  // Unreachable code may hold a cycle of GEPs.
  SmallPtrSet<const Value *, 4> Seen;
  while (const auto *GEP = dyn_cast<GEPOperator>(Pointer)) {
    if (!Seen.insert(GEP).second ||
        !GEP->collectOffset(DL, Width, Indexes, Constant))
      return;
    Pointer = GEP->getPointerOperand();
  }
  Address At{Constant.isNegative() ? 0 : Constant.getLimitedValue()};
  for (auto &[Index, Scale] : Indexes)
    At.addIndex(Scale.abs().getLimitedValue());

  std::optional<size_t> Layout;
  const auto *Call = dyn_cast<CallInst>(Pointer);
  if (auto Part = MemberGlobals.find(Pointer); Part != MemberGlobals.end()) {
    Layout = Part->second.first;
    At.Offset += Part->second.second;
  } else if (Call && !Call->arg_empty()) {
    // Either getpointer, or a ConstantBuffer<T>'s conversion to its T.
    Layout = findLayout(Call->getArgOperand(0));
    At.Offset += asNumber(argAt(*Call, 1)).value_or(0);
  }
  if (Layout)
    add(*Layout, {&I, /*WholeRow=*/false, {{0, Size}}}, At);
}

void LoadFinder::visit(const Instruction &I) {
  if (const auto *Load = dyn_cast<LoadInst>(&I)) {
    if (Load->getType()->isSized() && !Load->getType()->isScalableTy())
      visitPointer(I, Load->getPointerOperand(),
                   I.getDataLayout().getTypeStoreSize(Load->getType()));
  } else if (const auto *Copy = dyn_cast<MemTransferInst>(&I)) {
    visitPointer(I, Copy->getRawSource(),
                 asNumber(Copy->getLength()).value_or(0));
  } else if (const auto *Call = dyn_cast<CallInst>(&I)) {
    if (is_contained({Intrinsic::dx_resource_load_cbufferrow_2,
                      Intrinsic::dx_resource_load_cbufferrow_4,
                      Intrinsic::dx_resource_load_cbufferrow_8},
                     Call->getIntrinsicID()))
      visitRow(*Call, 0);
    else if (opcodeOf(I) == opcodes::CBufferLoadLegacy)
      visitRow(*Call, 1);
    else if (opcodeOf(I) == opcodes::RawBufferLoad ||
             opcodeOf(I) == opcodes::BufferLoad)
      visitElement(*Call);
  }
}

std::vector<std::vector<CBufferLoad>>
dxstep::findLoads(const Module &M, const ResourceTable &Resources,
                  ArrayRef<CBufferLayout> Layouts) {
  if (Layouts.empty())
    return {};
  LoadFinder Finder(Resources, Layouts);
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      Finder.visit(I);
  return Finder.take();
}
