#include "extensions/resources/TextureBuffers.h"
#include "dxil/Placeholders.h"
#include "dxil/Resources.h"
#include "extensions/handles/Handles.h"
#include "extensions/language/Tokens.h"
#include "extensions/operations/Passes.h"
#include "llvm/Analysis/DXILResource.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/IR/Module.h"

using namespace clang;
using namespace llvm;

namespace dxstep {

/// Reads a list of names, each perhaps with sizes and a register, from \p I on.
static void markDeclarators(Tokens &Source, size_t I, TraitsByName &Traits) {
  for (bool IsName = true; I < Source.size(); I = Source.next(I)) {
    if (Source[I].isOneOf(tok::semi, tok::l_brace))
      return;
    if (IsName)
      Traits[Source.word(I)].TextureBufferBytes = 0;
    IsName = Source[I].is(tok::comma);
    if (Source[I].is(tok::kw_register) &&
        Source.word(I + 2).starts_with_insensitive("t"))
      Source.replace(I + 2, "b" + Source.word(I + 2).drop_front());
  }
}

void declareAsConstantBuffers(Tokens &Source, TraitsByName &Traits) {
  for (size_t I = 0; I < Source.size(); ++I) {
    if (Source[I].is(tok::kw_tbuffer)) {
      Source.replace(I, "cbuffer");
      markDeclarators(Source, I + 1, Traits);
    } else if (Source.word(I) == "TextureBuffer" &&
               Source[I + 1].is(tok::less)) {
      Source.replace(I, "ConstantBuffer");
      if (Source[Source.enclosing(I)].is(tok::l_paren))
        continue;
      size_t Name = I + 1;
      for (int Depth = 0; Name < Source.size() && (Depth > 0 || Name == I + 1);
           ++Name)
        Depth += Source[Name].is(tok::less) - Source[Name].is(tok::greater) -
                 (2 * Source[Name].is(tok::greatergreater));
      markDeclarators(Source, Name, Traits);
    }
  }
}

/// Component \p Index of a row that is split into values of type \p Ty.
static Value *readComponent(IRBuilderBase &B, Value *Row, unsigned Index,
                            llvm::Type *Ty) {
  auto Word = [&](unsigned At) {
    return B.CreateExtractElement(Row, B.getInt32(At));
  };
  const unsigned Bits = Ty->getScalarSizeInBits();
  if (Bits == 64) {
    Value *Low = Word(2 * Index);
    Value *High = Word((2 * Index) + 1);
    if (Ty->isDoubleTy())
      return B.CreateIntrinsic(Ty, Intrinsic::dx_asdouble, {Low, High});
    return B.CreateOr(B.CreateZExt(Low, Ty),
                      B.CreateShl(B.CreateZExt(High, Ty), 32));
  }
  Value *Part = Word(Index * Bits / 32);
  if (Bits == 16 && Index % 2 == 1)
    Part = B.CreateLShr(Part, 16);
  return B.CreateBitCast(B.CreateTrunc(Part, B.getIntNTy(Bits)), Ty);
}

static void replaceRowLoad(CallInst &Load, llvm::Type *RowTy) {
  IRBuilder<> B(&Load);
  Value *Row = B.CreateExtractValue(
      B.CreateIntrinsic(StructType::get(RowTy, B.getInt1Ty()),
                        Intrinsic::dx_resource_load_typedbuffer,
                        {Load.getArgOperand(0), Load.getArgOperand(1)}),
      0);
  for (User *U : make_early_inc_range(Load.users())) {
    auto *Field = cast<ExtractValueInst>(U);
    Field->replaceAllUsesWith(
        readComponent(B, Row, Field->getIndices().front(), Field->getType()));
    Field->eraseFromParent();
  }
  Row->takeName(&Load);
  Load.eraseFromParent();
}

static void removeStore(StoreInst &Store) {
  auto *Handle = dyn_cast<GlobalVariable>(Store.getPointerOperand());
  Store.eraseFromParent();
  if (Handle && Handle->use_empty())
    Handle->eraseFromParent();
}

void lowerTextureBuffers(llvm::Module &M, TraitsByName &Traits) {
  llvm::Type *RowTy =
      FixedVectorType::get(llvm::Type::getInt32Ty(M.getContext()), 4);
  for (IntrinsicInst *Binding : findBindings(M)) {
    StringRef Name;
    getConstantStringInfo(Binding->getArgOperand(ResourceName), Name);
    auto *Packed = dyn_cast<dxil::CBufferExtType>(Binding->getType());
    if (!Packed || !Traits.lookup(Name).TextureBufferBytes)
      continue;
    Traits[Name].TextureBufferBytes =
        dxil::ResourceTypeInfo(Packed).getCBufferSize(M.getDataLayout());
    Binding->mutateType(
        TargetExtType::get(M.getContext(), "dx.TypedBuffer", RowTy, {0, 0, 0}));
    redeclare(*Binding);
    for (User *U : make_early_inc_range(Binding->users()))
      if (auto *Load = dyn_cast<IntrinsicInst>(U))
        replaceRowLoad(*Load, RowTy);
      else
        removeStore(*cast<StoreInst>(U));
  }
  for (Function &F : make_early_inc_range(M))
    if (F.isIntrinsic() && F.use_empty())
      F.eraseFromParent();
}

void markTextureBuffers(llvm::Module &M, const TraitsByName &Traits) {
  Registers Marked;
  for (const Resource &R : readResourceMetadata(M))
    if (R.Class == dxil::ResourceClass::SRV &&
        Traits.lookup(R.Name).TextureBufferBytes)
      Marked.emplace_back(R.Space, *R.Register);
  editBindings(M, Marked, [](dxbc::PSV::v2::ResourceBindInfo &Info) {
    if (Info.Type == dxbc::PSV::ResourceType::SRVTyped)
      Info.Kind = dxbc::PSV::ResourceKind::TBuffer;
  });
}

} // namespace dxstep
