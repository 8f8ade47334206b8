// Dates a module by its spellings, and runs each part of the upgrade.

#include "upgrade/Upgrade.h"
#include "upgrade/CBuffers.h"
#include "upgrade/Intrinsics.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/IR/Operator.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace dxstep;
using namespace dxstep::upgrade;

/// Up to LLVM 21: a vector is aligned to its size, and a 3-vector padded to 4.
static constexpr StringLiteral LayoutOfLLVM21 =
    "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-"
    "n8:16:32:64";

static constexpr unsigned CBufferAddressSpace = 2;
static constexpr unsigned LowerBoundOperand = 1;
static constexpr unsigned SizeOperand = 2;
static constexpr unsigned OldSamplerOperands = 14;

static StringRef nameOf(Release R) {
  switch (R) {
  case Release::DXC:
    return "DXC";
  case Release::LLVM19:
    return "LLVM 19";
  case Release::November2024:
    return "LLVM 20 in development (November 2024)";
  case Release::December2024:
    return "LLVM 20 in development (December 2024)";
  case Release::LLVM20:
    return "LLVM 20 (or main up to spring 2025)";
  case Release::LLVM21:
    return "LLVM 21";
  case Release::Draft2025:
    return "a draft for LLVM 22 (November 2025)";
  case Release::LLVM22:
    return "LLVM 22 or earlier";
  }
  llvm_unreachable("a release without a name");
}

std::optional<std::string> dxstep::upgradeDxcLayout(StringRef Layout) {
  auto [Head, Tail] = Layout.split("-i8:32-");
  if (Tail.empty())
    return std::nullopt;
  return (Head + "-i8:8-" + Tail).str();
}

/// Explicit bindings with a size of -1.
static SmallVector<CallInst *> findSizesOfMinusOne(Module &M) {
  SmallVector<CallInst *> Calls;
  for (Function &F : M) {
    if (F.getIntrinsicID() != Intrinsic::dx_resource_handlefrombinding)
      continue;
    for (User *U : F.users())
      if (auto *Call = dyn_cast<CallInst>(U);
          Call && Call->arg_size() > SizeOperand)
        if (auto *Size = dyn_cast<ConstantInt>(Call->getOperand(SizeOperand));
            Size && Size->isMinusOne())
          Calls.push_back(Call);
  }
  return Calls;
}

/// A size of -1 meant "unbounded" up to LLVM 22, and now counts 4294967295
/// registers. From register 2 on, so many do not exist.
static bool overflows(const CallInst *Call) {
  auto *Lower = dyn_cast<ConstantInt>(Call->getOperand(LowerBoundOperand));
  return Lower && Lower->getValue().ugt(1);
}

/// The places in root signatures that hold a static sampler without flags.
static SmallVector<std::pair<MDNode *, unsigned>> findOldSamplers(Module &M) {
  SmallVector<std::pair<MDNode *, unsigned>> Found;
  NamedMDNode *Signatures = M.getNamedMetadata("dx.rootsignatures");
  if (!Signatures)
    return Found;
  SmallSetVector<MDNode *, 4> Lists;
  for (MDNode *Signature : Signatures->operands())
    if (Signature->getNumOperands() > 1)
      if (auto *List = dyn_cast_if_present<MDTuple>(Signature->getOperand(1)))
        Lists.insert(List);
  for (MDNode *List : Lists)
    for (auto [Index, Operand] : enumerate(List->operands()))
      if (auto *Element = dyn_cast_if_present<MDTuple>(Operand);
          Element && Element->getNumOperands() == OldSamplerOperands &&
          Element->getOperand(0) &&
          Element->getOperand(0).equalsStr("StaticSampler"))
        Found.emplace_back(List, Index);
  return Found;
}

static void addSamplerFlags(MDNode &List, unsigned Index) {
  LLVMContext &Context = List.getContext();
  SmallVector<Metadata *> Operands(
      cast<MDNode>(List.getOperand(Index))->operands());
  Operands.push_back(
      ConstantAsMetadata::get(ConstantInt::get(Type::getInt32Ty(Context), 0)));
  List.replaceOperandWith(Index, MDNode::get(Context, Operands));
}

/// Whether any memory outside the cbuffers would move under the layout \p New.
static bool dependsOnLayout(const Module &M, const DataLayout &New) {
  SmallSetVector<Type *, 16> Types;
  SmallSetVector<const User *, 16> Users;
  for (const GlobalVariable &GV : M.globals()) {
    Users.insert(&GV);
    if (GV.getAddressSpace() != CBufferAddressSpace)
      Types.insert(GV.getValueType());
  }
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      Users.insert(&I);

  const DataLayout &Old = M.getDataLayout();
  for (size_t Next = 0; Next < Users.size(); ++Next) {
    const User *U = Users[Next];
    for (const Value *Operand : U->operands())
      if (auto *Expression = dyn_cast_if_present<ConstantExpr>(Operand))
        Users.insert(Expression);
    if (auto *Alloca = dyn_cast<AllocaInst>(U))
      Types.insert(Alloca->getAllocatedType());
    if (auto *GEP = dyn_cast<GEPOperator>(U);
        GEP && GEP->getPointerAddressSpace() != CBufferAddressSpace)
      Types.insert(GEP->getSourceElementType());
    if (auto *Handle = dyn_cast<TargetExtType>(U->getType());
        Handle && Handle->getName() == "dx.RawBuffer")
      for (Type *Element : Handle->type_params()) {
        // The alignment of a structured buffer's struct is part of the DXIL.
        if (Element->isStructTy() && Element->isSized() &&
            Old.getABITypeAlign(Element) != New.getABITypeAlign(Element))
          return true;
        Types.insert(Element);
      }
  }

  for (size_t Next = 0; Next < Types.size(); ++Next) {
    Type *T = Types[Next];
    if (!T->isSized() || T->isTargetExtTy())
      continue;
    if (Old.getTypeAllocSize(T) != New.getTypeAllocSize(T))
      return true;
    if (auto *ST = dyn_cast<StructType>(T);
        ST && Old.getStructLayout(ST)->getMemberOffsets() !=
                  New.getStructLayout(ST)->getMemberOffsets())
      return true;
    Types.insert_range(T->subtypes());
  }
  return false;
}

/// Moves a module of LLVM 21 or earlier to the current layout where that keeps
/// every offset, and gives the layout that it was written for.
static DataLayout upgradeLayout(Module &M, StringRef WrittenLayout) {
  if (!M.getTargetTriple().isDXIL())
    return M.getDataLayout();
  if (WrittenLayout.empty())
    M.setDataLayout(LayoutOfLLVM21);
  DataLayout Old = M.getDataLayout();
  DataLayout Current(M.getTargetTriple().computeDataLayout());
  if (!dependsOnLayout(M, Current))
    M.setDataLayout(Current);
  return Old;
}

Error dxstep::upgradeModule(LoadedIR &Loaded, StringRef WrittenLayout,
                            Places &Where) {
  Module &M = *Loaded.M;
  std::optional<Release> Oldest;
  SmallSetVector<StringRef, 4> Changes;
  auto Found = [&](Release R, StringRef What) {
    Oldest = std::min(Oldest.value_or(R), R);
    Changes.insert(What);
  };

  SmallVector<Function *> Intrinsics;
  for (Function &F : M)
    if (std::optional<Release> R = dateIntrinsic(F)) {
      Found(*R, "intrinsics");
      Intrinsics.push_back(&F);
    } else if (isUnknownIntrinsic(F)) {
      Intrinsics.push_back(&F);
    }
  if (hasOldCBuffers(M))
    Found(Release::LLVM21, "cbuffers");
  auto Samplers = findOldSamplers(M);
  if (!Samplers.empty())
    Found(Release::LLVM21, "static samplers");
  if (upgradeDxcLayout(WrittenLayout))
    Found(Release::DXC, "data layout");

  // Current IR may have these two as well, so they need a second sign.
  bool HasOldLayout =
      !WrittenLayout.empty() && !M.getDataLayout().vectorsAreElementAligned();
  if (auto Calls = findSizesOfMinusOne(M); !Oldest && !Calls.empty()) {
    if (HasOldLayout || (WrittenLayout.empty() && any_of(Calls, overflows)))
      Found(Release::LLVM22, "unbounded arrays");
    else if (WrittenLayout.empty())
      Loaded.Warnings.push_back(Where.at(
          Calls.back(), Severity::Warning,
          "a size of -1 counts 4294967295 registers; if this is an unbounded "
          "array of LLVM 22 or earlier, write 0"));
  }
  if (HasOldLayout && !findByteOffsets(M).empty())
    Found(Release::LLVM22, "byte offsets");
  if (!Oldest)
    return Error::success();

  raw_string_ostream(Loaded.Before) << M;
  if (Oldest == Release::DXC) {
    const std::string &Read = M.getDataLayoutStr();
    Loaded.Before.replace(Loaded.Before.find(Read), Read.size(), WrittenLayout);
  }

  for (Function *F : Intrinsics)
    if (Error E = upgradeIntrinsic(*F, Where, Loaded.Warnings))
      return E;
  for (CallInst *Call : findSizesOfMinusOne(M)) {
    Use &Size = Call->getOperandUse(SizeOperand);
    Size = Constant::getNullValue(Size->getType());
    Changes.insert("unbounded arrays");
  }
  for (CallInst *Call : findByteOffsets(M)) {
    foldByteOffset(*Call);
    Changes.insert("byte offsets");
  }
  if (splitElementIndices(M))
    Changes.insert("indices into elements");
  // Changing a list may merge it with an equal one.
  SmallVector<std::pair<TrackingMDNodeRef, unsigned>> Tracked;
  for (auto [List, Index] : Samplers)
    Tracked.emplace_back(TrackingMDNodeRef(List), Index);
  for (auto &[List, Index] : Tracked)
    addSamplerFlags(*List, Index);

  bool KeptLayout = false;
  if (Oldest > Release::DXC && Oldest <= Release::LLVM21) {
    DataLayout Old = upgradeLayout(M, WrittenLayout);
    KeptLayout = M.getTargetTriple().isDXIL() &&
                 !M.getDataLayout().vectorsAreElementAligned();
    if (!WrittenLayout.empty() && Old != M.getDataLayout())
      Changes.insert("data layout");
    Expected<bool> Padded = upgradeCBuffers(M, Old, Where, Loaded.Warnings);
    if (!Padded)
      return Padded.takeError();
    if (*Padded)
      Changes.insert("cbuffers");
  }

  Loaded.UpgradeNote = ("Recognised the spelling of " + nameOf(*Oldest) +
                        ". Rewrote: " + join(Changes, ", ") + ".")
                           .str();
  if (KeptLayout)
    Loaded.UpgradeNote += " The data layout stays that of its release, "
                          "because offsets or strides would change without it.";
  return Error::success();
}
