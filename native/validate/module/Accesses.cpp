// The rules on what each operation may do with each kind of resource.

#include "validate/module/Checker.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace dxstep::operands;
using namespace dxstep::opcodes;

namespace dxstep::validate {

using enum Rule;
using Class = dxil::ResourceClass;
using Kind = dxil::ResourceKind;

namespace {
/// How many coordinates and offsets a texture takes, and how many sizes it has.
struct Shape {
  uint8_t Coordinates, Offsets, Sizes;
};

/// One call, and the resource that it works on.
class Access {
public:
  Access(Checker &C, const OpCall &Call, Handle Of)
      : C(C), Call(Call), Of(Of) {}
  void check();

private:
  bool require(bool Holds, Rule Broken, const Twine &Detail = "") {
    return C.require(Holds, Broken, Call, Detail);
  }
  bool requireKind(bool Holds, Rule Broken) {
    return Holds ||
           require(false, Broken, "It is a " + getKindName(Of.Kind) + ".");
  }
  bool has(StringRef Operand) const { return !isa<UndefValue>(Call[Operand]); }
  bool isTexture() const {
    return isTyped(Of.Kind) && Of.Kind != Kind::TypedBuffer;
  }
  bool isCube() const {
    return Of.Kind == Kind::TextureCube || Of.Kind == Kind::TextureCubeArray;
  }
  Shape shape() const;

  void checkSampler();
  void checkCoordinates(unsigned Count);
  void checkOffsets();
  void checkSample();
  void checkGather();
  void checkTextureLoad();
  void checkClass(bool Stores);
  void checkMask(bool Typed);
  void checkBuffer();
  void checkCBuffer();
  void checkCounter();
  void checkDimensions();

  Checker &C;
  const OpCall &Call;
  Handle Of;
};
} // namespace

Shape Access::shape() const {
  // From Texture1D to TextureCubeArray.
  constexpr Shape Shapes[] = {{1, 1, 1}, {2, 2, 2}, {2, 2, 2},
                              {3, 3, 3}, {3, 0, 2}, {2, 1, 2},
                              {3, 2, 3}, {3, 2, 3}, {4, 0, 3}};
  return Shapes[to_underlying(Of.Kind) - to_underlying(Kind::Texture1D)];
}

void Access::checkSampler() {
  const Handle Sampler = *C.readHandle(Call["sampler"]);
  const bool IsSampler = Sampler.Class == Class::Sampler;
  if (Call.is(CalculateLOD))
    require(IsSampler && (!Sampler.ComparesOrCounts || C.Model >= 8),
            InstrSamplerModeForLOD);
  else if (Call["compareValue"])
    require(IsSampler && Sampler.ComparesOrCounts, InstrSamplerModeForSampleC);
  else
    require(IsSampler && !Sampler.ComparesOrCounts, InstrSamplerModeForSample);
  require(Of.Class == Class::SRV, InstrResourceClassForSamplerGather);
}

void Access::checkCoordinates(unsigned Count) {
  for (auto [Index, Given] : enumerate(Call.group("coord")))
    require(isa<UndefValue>(Given) == (Index >= Count),
            Index < Count ? InstrResourceCoordinateMiss
                          : InstrResourceCoordinateTooMany);
}

void Access::checkOffsets() {
  const ArrayRef<Use> Offsets = Call.group("offset");
  const bool Gathers = Call.is(TextureGather, TextureGatherCmp);
  // DXC lets a cube be sampled with a first offset.
  const unsigned Count = std::max<unsigned>(shape().Offsets, !Gathers);
  for (auto [Index, Offset] : enumerate(Offsets)) {
    const auto *Fixed = dyn_cast<ConstantInt>(Offset);
    if (Index >= Count)
      require(isa<UndefValue>(Offset), InstrResourceOffsetTooMany);
    else if (!isa<UndefValue>(Offsets.front()) &&
             require(!isa<UndefValue>(Offset), InstrResourceOffsetMiss))
      require(Gathers || C.Model >= 7 ||
                  (Fixed && isInt<4>(Fixed->getSExtValue())),
              InstrTextureOffset);
  }
}

void Access::checkSample() {
  checkSampler();
  const bool Compares = Call["compareValue"];
  using enum dxil::ElementType;
  require(is_contained({F16, F32, SNormF16, UNormF16, SNormF32, UNormF32},
                       Of.Format) ||
              (C.Model >= 7 && !Compares &&
               is_contained({I16, U16, I32, U32}, Of.Format)),
          InstrSampleCompType);
  if (const auto *Bias = dyn_cast_or_null<ConstantFP>(Call["bias"])) {
    const float Value = Bias->getValueAPF().convertToFloat();
    require(!(Value < -16.0F || Value > 15.99F), InstrImmBiasForSampleB);
  }
  if (requireKind(isTexture() && !isMultisampled(Of.Kind) &&
                      (!Compares || Of.Kind != Kind::Texture3D),
                  Compares ? InstrResourceKindForSampleC
                           : InstrResourceKindForSample)) {
    checkCoordinates(shape().Coordinates);
    checkOffsets();
  }
}

void Access::checkGather() {
  checkSampler();
  if (requireKind(isCube() || Of.Kind == Kind::Texture2D ||
                      Of.Kind == Kind::Texture2DArray,
                  InstrResourceKindForGather)) {
    checkCoordinates(shape().Coordinates);
    checkOffsets();
  }
}

void Access::checkClass(bool Stores) {
  require(Of.Class == Class::UAV || (!Stores && Of.Class == Class::SRV),
          Stores ? InstrResourceClassForUAVStore : InstrResourceClassForLoad);
}

void Access::checkTextureLoad() {
  checkClass(/*Stores=*/false);
  if (!requireKind(isTexture() && !isCube(), InstrResourceKindForTextureLoad))
    return;
  if (isMultisampled(Of.Kind))
    require(has("mipLevelOrSample"), InstrSampleIndexForLoad2DMS);
  else if (Of.Class == Class::UAV)
    require(!has("mipLevelOrSample"), InstrMipOnUAVLoad);
  if (Of.Class == Class::UAV)
    require(all_of(Call.group("offset"), IsaPred<UndefValue>),
            InstrOffsetOnUAVLoad);
  else
    checkOffsets();
}

void Access::checkMask(bool Typed) {
  const std::optional<uint64_t> Mask = C.requireConstant(Call, "mask");
  if (!Mask)
    return;
  uint64_t Given = 0;
  for (auto [Index, Value] : enumerate(Call.group("value")))
    Given |= uint64_t(!isa<UndefValue>(Value)) << Index;
  if (require(*Mask < 16 && isMask_64(*Mask), InstrWriteMaskGapForUAV))
    require(!Typed || *Mask == 15, InstrWriteMaskForTypedUAVStore);
  if (require((*Mask & ~Given) == 0, InstrUndefinedValueForUAVStore))
    require(*Mask == Given, InstrWriteMaskMatchValueForUAVStore);
}

void Access::checkBuffer() {
  const bool Stores = Call.is(BufferStore, RawBufferStore);
  const bool IsRaw = Call.is(RawBufferLoad, RawBufferStore);
  const bool Typed = Of.Kind == Kind::TypedBuffer || Of.Kind == Kind::TBuffer;
  checkClass(Stores);
  if (Stores)
    checkMask(Typed);
  if (IsRaw) {
    const Type *Moved = Stores ? Call["value"]->getType()
                               : Call.I.getType()->getContainedType(0);
    require(C.Model >= 3 || Moved->getScalarSizeInBits() <= 32,
            Sm64bitRawBufferLoadStore);
    require(Call.number("alignment").has_value(), InstrConstAlignForRawBuf);
  }
  if (Of.Kind == Kind::StructuredBuffer)
    require(has("elementOffset"), InstrCoordinateCountForStructBuf);
  else if (requireKind(Of.Kind == Kind::RawBuffer || (Typed && !IsRaw),
                       InstrResourceKindForBufferLoadStore))
    require(!has("elementOffset"), InstrCoordinateCountForRawTypedBuf);
}

void Access::checkCBuffer() {
  const std::optional<uint64_t> Place = asNumber(Call.I.getArgOperand(2));
  if (!Place ||
      !require(Of.Class == Class::CBuffer, InstrCBufferClassForCBufferHandle))
    return;
  // As in DXC, a negative offset gets through.
  const int32_t Offset = *Place * (Call.is(CBufferLoadLegacy) ? 16 : 1);
  require(Of.Bytes == 0 || Offset < int64_t(Of.Bytes), InstrCBufferOutOfBound,
          formatv("It is at byte {0} of {1}.", Offset, Of.Bytes));
}

void Access::checkCounter() {
  C.requireConstant(Call, "direction");
  if (require(Of.Class == Class::UAV, InstrBufferUpdateCounterOnUAV) &&
      requireKind(Of.Kind == Kind::StructuredBuffer, SmCounterOnlyOnStructBuf))
    require(Of.ComparesOrCounts, InstrBufferUpdateCounterOnResHasCounter);
}

void Access::checkDimensions() {
  const bool IsBuffer = is_contained({Kind::TypedBuffer, Kind::RawBuffer,
                                      Kind::StructuredBuffer, Kind::TBuffer},
                                     Of.Kind);
  if (!requireKind(IsBuffer || isTexture(), InstrResourceKindForGetDim))
    return;
  require(!IsBuffer || !has("mipLevel"), InstrMipLevelForGetDimension);
  SmallSetVector<const Value *, 4> Results;
  Results.insert(&Call.I);
  for (size_t Next = 0; Next < Results.size(); ++Next) {
    for (const User *By : Results[Next]->users()) {
      if (isa<PHINode>(By)) {
        Results.insert(By);
      } else if (C.require(isa<ExtractValueInst>(By), InstrDxilStructUser,
                           *By)) {
        // A texture's last field counts its mip levels or its samples.
        const unsigned Field = cast<ExtractValueInst>(By)->getIndices().front();
        require(IsBuffer ? Field == 0 : Field < shape().Sizes || Field == 3,
                InstrUndefResultForGetDimension,
                formatv("It is the {0} of a {1}.", "xyzw"[Field],
                        getKindName(Of.Kind)));
      }
    }
  }
}

void Access::check() {
  if (Call.is(Sample, SampleBias, SampleLevel, SampleGrad, SampleCmp,
              SampleCmpLevelZero, SampleCmpLevel, SampleCmpGrad,
              SampleCmpBias)) {
    checkSample();
  } else if (Call.is(TextureGather, TextureGatherCmp)) {
    checkGather();
  } else if (Call.is(CalculateLOD)) {
    checkSampler();
    if (requireKind(isTexture() && !isMultisampled(Of.Kind),
                    InstrResourceKindForCalcLOD))
      checkCoordinates(isCube() ? 3 : shape().Offsets);
  } else if (Call.is(TextureLoad)) {
    checkTextureLoad();
  } else if (Call.is(TextureStore)) {
    checkClass(/*Stores=*/true);
    checkMask(/*Typed=*/true);
    requireKind(isTexture() && !isCube(), InstrResourceKindForTextureStore);
  } else if (Call.is(BufferLoad, BufferStore, RawBufferLoad, RawBufferStore)) {
    checkBuffer();
  } else if (Call.is(CBufferLoad, CBufferLoadLegacy)) {
    checkCBuffer();
  } else if (Call.is(BufferUpdateCounter)) {
    checkCounter();
  } else if (Call.is(GetDimensions)) {
    checkDimensions();
  } else if (Call.is(TraceRay)) {
    requireKind(Of.Kind == Kind::RTAccelerationStructure,
                InstrResourceKindForTraceRay);
  } else if (Call.Op.isAtomic()) {
    require(Of.Class == Class::UAV, InstrAtomicIntrinNonUAV);
    require(C.Model >= 6 || !Call.I.getType()->isIntegerTy(64),
            SmOpcodeInInvalidFunction,
            "A 64-bit atomic operation needs shader model 6.6.");
  }
}

void checkAccess(Checker &C, const OpCall &Call, Handle Of) {
  Access(C, Call, Of).check();
}

} // namespace dxstep::validate
