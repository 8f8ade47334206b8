// The rules on the resources that a module declares, and on cbuffers' layouts.

#include "inspect/cbuffers/Layout.h"
#include "validate/module/Checker.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace dxstep::validate {

using enum Rule;
using Class = dxil::ResourceClass;
using Kind = dxil::ResourceKind;

static void checkUAV(Checker &C, const Resource &R) {
  C.require(!R.RasterizerOrdered || C.IsLibrary ||
                C.Target.ShaderProfile == Triple::Pixel,
            SmROVOnlyInPS, R);
  C.require(R.Kind != Kind::TextureCube && R.Kind != Kind::TextureCubeArray,
            SmInvalidTextureKindOnUAV, R);
  C.require(!R.Counter || R.Kind == Kind::StructuredBuffer,
            SmCounterOnlyOnStructBuf, R);
  C.require(!R.Counter || (!R.GloballyCoherent && !R.ReorderCoherent),
            MetaCoherenceNotOnAppendConsume, R);
  C.require(!R.ReorderCoherent || C.Model > LastModel,
            InstrReorderCoherentRequiresSM69, R);
}

/// An SRV or a UAV.
static void checkView(Checker &C, const Resource &R) {
  if (!C.require(R.Kind > Kind::Invalid && R.Kind < Kind::NumEntries &&
                     R.Kind != Kind::CBuffer && R.Kind != Kind::Sampler,
                 SmInvalidResourceKind, R))
    return;
  C.require(R.Samples == 0 || isMultisampled(R.Kind), SmSampleCountOnlyOn2DMS,
            R);
  using enum dxil::ElementType;
  if (R.Kind == Kind::StructuredBuffer) {
    C.require(R.Bytes % 4 == 0 || C.Flags.has(Flag::NativeLowPrecisionMode),
              MetaStructBufAlignment, R, formatv("It is {0}.", R.Bytes));
    C.require(R.Bytes <= 2048, MetaStructBufAlignmentOutOfBound, R,
              formatv("It is {0}.", R.Bytes));
  } else if (R.Kind >= Kind::FeedbackTexture2D) {
    C.require(R.Feedback <= dxil::SamplerFeedbackType::MipRegionUsed,
              SmInvalidSamplerFeedbackType, R);
  } else if (R.Kind != Kind::RawBuffer) {
    C.require((R.Format >= I16 && R.Format <= F64) || R.Format == SNormF32 ||
                  R.Format == UNormF32,
              SmInvalidResourceCompType, R);
    C.require(!isTyped(R.Kind) || C.sizeOf(R.elementType()) <= 16,
              MetaTextureType, R);
  }
}

/// \p Members are in the order of their offsets, and must end by \p End.
static void checkMembers(Checker &C, const Resource &R,
                         ArrayRef<Member> Members, uint64_t End) {
  const Member *Before = nullptr;
  for (const Member &Next : Members) {
    const Subject About(R.Record, Next.Name);
    const std::string Where =
        formatv("It is at byte {0} of {1}.", Next.Offset, R.label());
    C.require(Next.Is != Member::Shape::Array || Next.Offset % RowBytes == 0,
              SmCBufferArrayOffsetAlignment, About, Where);
    C.require(Next.end() <= End, SmCBufferElementOverflow, About, Where);
    C.require(!Before || Before->end() <= Next.Offset, SmCBufferOffsetOverlap,
              About, Where);
    checkMembers(C, R, Next.Parts, Next.end());
    Before = &Next;
  }
}

static void checkCBuffer(Checker &C, const Resource &R) {
  const Type *Ty = R.symbolType();
  while (Ty && Ty->isArrayTy())
    Ty = Ty->getArrayElementType();
  if (C.require(!Ty || Ty->isStructTy(), SmCBufferTemplateTypeMustBeStruct,
                R) &&
      C.require(R.Bytes <= 65536, SmCBufferSize, R,
                formatv("It has {0}.", R.Bytes)))
    checkMembers(C, R, readAnnotatedMembers(C.M, R.Name),
                 alignTo(R.Bytes, RowBytes));
}

/// In a library, code reaches a resource through its variable.
static void checkUsers(Checker &C, const Resource &R, const Value &Symbol) {
  SmallSetVector<const Value *, 8> Reached;
  Reached.insert(&Symbol);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    for (const User *By : Reached[Next]->users()) {
      if (isa<GEPOperator, LoadInst>(By))
        Reached.insert(By);
      else if (!isa<CallInst>(By) && !(isa<Constant>(By) && By->use_empty()))
        C.report(InstrResourceUser,
                 isa<Instruction>(By) ? Subject(*By, R.Name) : Subject(R));
    }
  }
}

void checkResources(Checker &C) {
  DenseMap<const Value *, const Resource *> BySymbol;
  // Of those before it in the same class and space, the one that ends last.
  const Resource *Longest = nullptr;
  for (const Resource &R : C.Resources.all()) {
    if (!R.Record)
      continue;
    if (R.Class == Class::UAV)
      checkUAV(C, R);
    if (R.Class == Class::CBuffer)
      checkCBuffer(C, R);
    else if (R.Class == Class::Sampler)
      C.require(R.SamplerMode <= dxil::SamplerType::Mono, MetaValidSamplerMode,
                R);
    else
      checkView(C, R);

    if (C.IsLibrary && isa_and_present<GlobalVariable>(R.Symbol)) {
      const auto [First, IsNew] = BySymbol.try_emplace(R.Symbol, &R);
      if (IsNew)
        checkUsers(C, R, *R.Symbol);
      C.require(First->second->Class == R.Class &&
                    First->second->Kind == R.Kind,
                InstrResourceMapToSingleEntry, R);
    }

    if (R.Register.value_or(UINT32_MAX) == UINT32_MAX)
      continue;
    const bool Follows =
        Longest && Longest->Class == R.Class && Longest->Space == R.Space;
    if (Follows && Longest->lastRegister() >= *R.Register)
      C.report(SmResourceRangeOverlap, R,
               formatv("Both {0} and {1} have {2} in space {3}.",
                       Longest->label(), R.label(),
                       formatRegisters(R.Class, *R.Register, *R.Register),
                       R.Space));
    if (!Follows || Longest->lastRegister() < R.lastRegister())
      Longest = &R;
  }
}

} // namespace dxstep::validate
