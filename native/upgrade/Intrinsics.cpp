// Rewrites calls of older llvm.dx intrinsics; Intrinsics.h has an example.

#include "upgrade/Intrinsics.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/DXILResource.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace dxstep;
using namespace dxstep::upgrade;

namespace {

/// What became of an intrinsic, apart from its name.
enum class Change : uint8_t {
  None,
  /// Lost its non-uniform flag, and gained a name.
  Handle,
  /// Returns a status beside the value.
  Load,
  /// Returns the count.
  Counter,
  /// Is a comparison with zero.
  Status,
  Removed,
};

struct Spelling {
  /// Without "llvm.dx." and the suffix of overloaded types.
  StringLiteral Name;
  Release Last;
  Change Kind;
  Intrinsic::ID Current = Intrinsic::not_intrinsic;
};

} // namespace

static constexpr Spelling Spellings[] = {
    {"create.handle", Release::LLVM19, Change::Removed},
    {"handle.fromBinding", Release::November2024, Change::Handle,
     Intrinsic::dx_resource_handlefrombinding},
    {"typedBufferLoad", Release::November2024, Change::Load,
     Intrinsic::dx_resource_load_typedbuffer},
    {"typedBufferStore", Release::November2024, Change::None,
     Intrinsic::dx_resource_store_typedbuffer},
    {"updateCounter", Release::November2024, Change::Counter,
     Intrinsic::dx_resource_updatecounter},
    {"bufferUpdateCounter", Release::November2024, Change::Counter,
     Intrinsic::dx_resource_updatecounter},
    {"cast.handle", Release::November2024, Change::None,
     Intrinsic::dx_resource_casthandle},
    {"resource.load.typedbuffer", Release::December2024, Change::Load,
     Intrinsic::dx_resource_load_typedbuffer},
    {"resource.loadchecked.typedbuffer", Release::December2024, Change::Load,
     Intrinsic::dx_resource_load_typedbuffer},
    {"resource.updatecounter", Release::December2024, Change::Counter,
     Intrinsic::dx_resource_updatecounter},
    {"resource.handlefrombinding", Release::LLVM21, Change::Handle,
     Intrinsic::dx_resource_handlefrombinding},
    {"resource.handlefromimplicitbinding", Release::LLVM21, Change::Handle,
     Intrinsic::dx_resource_handlefromimplicitbinding},
    {"check.access.fully.mapped", Release::Draft2025, Change::Status},
};

static constexpr unsigned LowerBoundOperand = 1;
static constexpr unsigned IndexOperand = 3;
static constexpr unsigned FlagOperand = 4;
static constexpr unsigned RawIndexOperand = 1;
static constexpr unsigned RawOffsetOperand = 2;

static const Spelling *findSpelling(StringRef Name) {
  Name.consume_front("llvm.dx.");
  const Spelling *Found = find_if(Spellings, [&](const Spelling &S) {
    StringRef Suffix = Name;
    return Suffix.consume_front(S.Name) && (Suffix.empty() || Suffix[0] == '.');
  });
  return Found == std::end(Spellings) ? nullptr : Found;
}

static bool returnsPointerAndStatus(const FunctionType &FT) {
  auto *Result = dyn_cast<StructType>(FT.getReturnType());
  return Result && Result->getNumElements() == 2 &&
         Result->getElementType(0)->isPointerTy() &&
         Result->getElementType(1)->isIntegerTy(1);
}

static bool fits(Intrinsic::ID ID, FunctionType *FT) {
  SmallVector<Type *> Overloads;
  return Intrinsic::isSignatureValid(ID, FT, Overloads);
}

std::optional<Release> upgrade::dateIntrinsic(const Function &F) {
  if (!F.getName().starts_with("llvm.dx."))
    return std::nullopt;
  if (returnsPointerAndStatus(*F.getFunctionType()))
    return Release::Draft2025;

  const Spelling *S = findSpelling(F.getName());
  if (!S)
    return std::nullopt;
  if (Intrinsic::ID ID = F.getIntrinsicID()) {
    if (fits(ID, F.getFunctionType()))
      return std::nullopt;
    if (S->Kind == Change::Handle && F.arg_size() == FlagOperand + 1)
      return Release::LLVM20;
  }
  return S->Last;
}

bool upgrade::isOlderName(StringRef Name) { return findSpelling(Name); }

bool upgrade::isUnknownIntrinsic(const Function &F) {
  return F.getName().starts_with("llvm.dx.") && !F.getIntrinsicID() &&
         !isOlderName(F.getName()) && !F.use_empty();
}

static void upgradeHandleArguments(IRBuilder<> &Builder,
                                   SmallVectorImpl<Value *> &Args) {
  if (Args.size() <= FlagOperand ||
      !Args[FlagOperand]->getType()->isIntegerTy(1) ||
      !Args[IndexOperand]->getType()->isIntegerTy(32))
    return;
  // The mark only forbids an assumption, so it is safe for a flag that is not
  // a constant.
  if (!match(Args[FlagOperand], m_Zero()))
    Args[IndexOperand] = Builder.CreateIntrinsic(
        Intrinsic::dx_resource_nonuniformindex, {Args[IndexOperand]});
  Args.erase(Args.begin() + FlagOperand);
  if (Args.size() == FlagOperand)
    Args.push_back(ConstantPointerNull::get(Builder.getPtrTy()));
}

/// Emits what stands for \p Call; null if its types fit no release.
static Value *emitCurrent(CallInst &Call, const Spelling &S) {
  IRBuilder<> Builder(&Call);
  SmallVector<Value *> Args(Call.args());
  Type *Result = Call.getType();
  switch (S.Kind) {
  case Change::Handle:
    upgradeHandleArguments(Builder, Args);
    break;
  case Change::Load:
    if (!Result->isStructTy() && StructType::isValidElementType(Result))
      Result = StructType::get(Result, Builder.getInt1Ty());
    break;
  case Change::Counter:
    if (Result->isVoidTy())
      Result = Builder.getInt32Ty();
    break;
  case Change::Status:
    if (Args.size() != 1 || !Args[0]->getType()->isIntegerTy() ||
        !Result->isIntegerTy(1))
      return nullptr;
    return Builder.CreateIsNotNull(Args[0]);
  case Change::None:
  case Change::Removed:
    break;
  }

  auto Params = map_to_vector(Args, [](Value *V) { return V->getType(); });
  if (!fits(S.Current, FunctionType::get(Result, Params, /*isVarArg=*/false)))
    return nullptr;
  SmallVector<OperandBundleDef> Bundles;
  Call.getOperandBundlesAsDefs(Bundles);
  CallInst *New =
      Builder.CreateCall(Intrinsic::getOrInsertDeclaration(
                             Call.getModule(), S.Current, Result, Params),
                         Args, Bundles);
  New->setTailCall(Call.isTailCall());
  if (S.Kind == Change::Load && Result != Call.getType())
    return Builder.CreateExtractValue(New, 0);
  return New;
}

/// Whether the register that \p Call binds depends on the day it was written.
static bool hasAmbiguousIndex(const CallInst &Call, const Spelling &S) {
  return S.Kind == Change::Handle && S.Last == Release::November2024 &&
         !match(Call.getArgOperand(LowerBoundOperand), m_Zero()) &&
         !match(Call.getArgOperand(IndexOperand), m_Zero());
}

Error upgrade::upgradeIntrinsic(Function &F, Places &Where,
                                std::vector<Diagnostic> &Warnings) {
  std::string Name = F.getName().str();
  const Spelling *S = findSpelling(Name);
  // The new declaration may need the name.
  F.setName("");

  // Uses are listed last first.
  auto Uses = to_vector(make_pointer_range(F.uses()));
  for (Use *U : reverse(Uses)) {
    auto *Call = dyn_cast<CallInst>(U->getUser());
    if (!Call || !Call->isCallee(U))
      return Where.error(U->getUser(), "'" + Name + "' can only be called");
    if (returnsPointerAndStatus(*Call->getFunctionType()))
      return Where.error(Call, "'" + Name +
                                   "' returns {ptr, i1}: that form is from a "
                                   "draft that was never released, and has no "
                                   "equivalent");
    if (!S || S->Kind == Change::Removed)
      return Where.error(Call, "'" + Name +
                                   "' is not an intrinsic of this LLVM, and "
                                   "has no equivalent to upgrade it to");
    if (is_contained(Call->args(), &F))
      return Where.error(Call, "'" + Name + "' can only be called");

    Value *New = emitCurrent(*Call, *S);
    if (!New)
      return Where.error(Call, "the types of this call of '" + Name +
                                   "' fit no release of LLVM");
    if (hasAmbiguousIndex(*Call, *S))
      Warnings.push_back(Where.at(
          Call, Severity::Warning,
          "the index is taken as relative to the lower bound; until late "
          "November 2024, LLVM took it as the register itself"));
    if (isa<Instruction>(New)) {
      Where.inherit(*New, *Call);
      New->takeName(Call);
    }
    if (!Call->getType()->isVoidTy())
      Call->replaceAllUsesWith(New);
    Call->eraseFromParent();
  }
  F.eraseFromParent();
  return Error::success();
}

SmallVector<CallInst *> upgrade::findByteOffsets(Module &M) {
  SmallVector<CallInst *> Calls;
  for (Function &F : M) {
    Intrinsic::ID ID = F.getIntrinsicID();
    if ((ID != Intrinsic::dx_resource_load_rawbuffer &&
         ID != Intrinsic::dx_resource_store_rawbuffer) ||
        !fits(ID, F.getFunctionType()))
      continue;
    auto *Buffer = dyn_cast<dxil::RawBufferExtType>(F.getArg(0)->getType());
    if (!Buffer || Buffer->getNumTypeParameters() == 0 ||
        Buffer->isStructured())
      continue;
    for (User *U : F.users())
      if (auto *Call = dyn_cast<CallInst>(U);
          Call && Call->getCalledFunction() == &F &&
          !isa<PoisonValue>(Call->getArgOperand(RawOffsetOperand)))
        Calls.push_back(Call);
  }
  return Calls;
}

void upgrade::foldByteOffset(CallInst &Call) {
  Use &Index = Call.getArgOperandUse(RawIndexOperand);
  Use &Offset = Call.getArgOperandUse(RawOffsetOperand);
  if (!match(Offset.get(), m_Zero()) && !isa<UndefValue>(Offset))
    Index = IRBuilder<>(&Call).CreateAdd(Index, Offset);
  Offset = PoisonValue::get(Offset->getType());
}

static void splitIndices(GetElementPtrInst &GEP) {
  IRBuilder<> Builder(&GEP);
  Value *Pointer = GEP.getPointerOperand();
  for (auto Step = gep_type_begin(GEP); Step != gep_type_end(GEP); ++Step) {
    Value *Index = Step.getOperand();
    if (match(Index, m_Zero()))
      continue;
    if (StructType *Struct = Step.getStructTypeOrNull())
      Pointer =
          Builder.CreateGEP(Struct, Pointer, {Builder.getInt32(0), Index});
    else
      Pointer = Builder.CreateGEP(Step.getIndexedType(), Pointer, Index);
  }
  if (Pointer != GEP.getPointerOperand())
    Pointer->takeName(&GEP);
  GEP.replaceAllUsesWith(Pointer);
  GEP.eraseFromParent();
}

bool upgrade::splitElementIndices(Module &M) {
  SmallVector<Value *> Pointers;
  for (Function &F : M)
    if (F.getIntrinsicID() == Intrinsic::dx_resource_getpointer)
      for (User *U : F.users())
        if (isa<CallInst>(U))
          Pointers.push_back(U);

  SmallVector<GetElementPtrInst *> Found;
  while (!Pointers.empty()) {
    Value *Pointer = Pointers.pop_back_val();
    for (User *U : Pointer->users()) {
      auto *GEP = dyn_cast<GetElementPtrInst>(U);
      if (!GEP || GEP->getPointerOperand() != Pointer ||
          !GEP->getType()->isPointerTy())
        continue;
      Pointers.push_back(GEP);
      if (GEP->getNumIndices() > 1 && !GEP->hasAllConstantIndices())
        Found.push_back(GEP);
    }
  }
  for (GetElementPtrInst *GEP : Found)
    splitIndices(*GEP);
  return !Found.empty();
}
