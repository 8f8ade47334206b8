// Values are kept as text, since pointers mean nothing once the run has ended.

#include "execute/debug/InstructionLog.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace dxstep::exec {

static constexpr size_t MaxMoments = 20000;
static constexpr size_t MaxScalars = 16;

std::string printShort(double Value) {
  std::string Text;
  raw_string_ostream(Text) << format("%.6g", Value);
  return std::isnan(Value) ? "nan" : Text;
}

/// An integer in IR has no sign, but what is done with it may tell.
static std::optional<bool> isSigned(const Instruction &I) {
  if (const auto *Compare = dyn_cast<ICmpInst>(&I);
      Compare && !Compare->isEquality())
    return Compare->isSigned();
  if (isa<OverflowingBinaryOperator>(I) &&
      I.hasNoSignedWrap() != I.hasNoUnsignedWrap())
    return I.hasNoSignedWrap();
  if (isa<SExtInst, FPToSIInst, SIToFPInst>(I) ||
      is_contained({Instruction::SDiv, Instruction::SRem, Instruction::AShr},
                   I.getOpcode()))
    return true;
  if (isa<ZExtInst, FPToUIInst, UIToFPInst>(I) ||
      is_contained({Instruction::UDiv, Instruction::URem, Instruction::LShr},
                   I.getOpcode()))
    return false;
  return std::nullopt;
}

static std::string printInteger(const Instruction &I, uint64_t Bits,
                                unsigned Width) {
  if (Width == 1)
    return Bits ? "true" : "false";
  const int64_t AsSigned = SignExtend64(Bits, Width);
  std::optional<bool> Signed = isSigned(I);
  for (const User *Next : I.users())
    Signed = Signed ? Signed : isSigned(*cast<Instruction>(Next));
  if (AsSigned >= 0 || Signed == false)
    return utostr(Bits);
  return Signed ? itostr(AsSigned) : itostr(AsSigned) + " or " + utostr(Bits);
}

static std::string printPointer(const Memory &Mem, uint64_t Pointer,
                                bool IsHandle) {
  const Object &O = Mem.object(Pointer);
  const auto Offset = static_cast<uint32_t>(Pointer);
  if (O.In == Storage::Null)
    return "null";
  std::string Name = O.Bound.Filtering ? O.Bound.Filtering->Name : O.Name;
  if (IsHandle)
    return Name.empty() ? O.At.str() : Name + " (" + O.At.str() + ")";
  Name = "&" + (Name.empty() ? "temporary" : Name);
  return Offset && !O.Seen.isTyped() ? Name + " + " + utostr(Offset) : Name;
}

/// The type of each of the value's slots.
static void addScalars(Type *Ty, SmallVectorImpl<Type *> &Out) {
  const auto *Vector = dyn_cast<FixedVectorType>(Ty);
  if (Ty->isStructTy() && Ty->getNumContainedTypes() == 1 &&
      Ty->getContainedType(0)->isPointerTy())
    Out.push_back(Ty);
  else if (Ty->isStructTy())
    for (Type *Part : Ty->subtypes())
      addScalars(Part, Out);
  else if (Vector || Ty->isArrayTy())
    for (uint64_t I = 0;
         I < std::min<uint64_t>(Vector ? Vector->getNumElements()
                                       : Ty->getArrayNumElements(),
                                MaxScalars + 1) &&
         Out.size() <= MaxScalars;
         ++I)
      addScalars(Ty->getContainedType(0), Out);
  else if (const auto *Target = dyn_cast<TargetExtType>(Ty);
           !Target || Target->getName() != "dx.Padding")
    Out.append(std::max<unsigned>(divideCeil(Ty->getScalarSizeInBits(), 64), 1),
               Ty);
}

static std::string join(ArrayRef<std::string> Parts) {
  const std::string All = llvm::join(Parts, ", ");
  return Parts.size() > 1 ? "(" + All + ")" : All;
}

void InstructionLog::follow(Wave &W, unsigned Lane, const Value &V,
                            const Slots &Result) {
  const auto *I = dyn_cast<Instruction>(&V);
  Truncated |= I && Moments.size() == MaxMoments;
  if (!I || Truncated)
    return;
  SmallVector<Type *> Types;
  addScalars(I->getType(), Types);
  SmallVector<std::string> Parts;
  for (auto [S, Ty] : zip(ArrayRef(Result).take_front(MaxScalars), Types)) {
    const Cell Value = W[S][Lane];
    if (Value.Marks & Undefined)
      Parts.emplace_back("undefined");
    else if (Ty->isFloatingPointTy())
      Parts.push_back(
          printShort(toDouble(Value.Bits, Ty->getScalarSizeInBits())));
    else if (Ty->isIntegerTy())
      Parts.push_back(printInteger(*I, Value.Bits,
                                   std::min(Ty->getIntegerBitWidth(), 64U)));
    else
      Parts.push_back(printPointer(W.M.Mem, Value.Bits, !Ty->isPointerTy()));
  }
  if (Result.size() > MaxScalars)
    Parts.emplace_back("...");
  // Nearly every status says that all was mapped.
  if (const auto *Struct = dyn_cast<StructType>(I->getType());
      Struct && Struct->hasName() &&
      Struct->getName().starts_with("dx.types.ResRet"))
    Parts.truncate(std::min<size_t>(Parts.size(), 4));
  Moments.emplace_back(I, exec::join(Parts));
}

void InstructionLog::restart() {
  Moments.clear();
  Truncated = false;
}

void InstructionLog::describe(const Loaded &Shader,
                              ArrayRef<api::Access> Accesses,
                              api::LaneTrace &Into) const {
  DenseMap<const Instruction *, unsigned> Numbers;
  for (const auto &[I, Text] : Moments) {
    const auto [Known, New] = Numbers.try_emplace(I, Into.Places.size());
    if (New)
      Into.Places.push_back(Shader.placeOf(I));
    Into.Moments.push_back({.Place = Known->second, .Value = Text});
  }
  for (const api::Access &A : Accesses)
    if (const auto At = static_cast<size_t>(A.Moment.value_or(0));
        A.CBuffer && At < Moments.size() && !Moments[At].second.empty())
      Into.Moments[At].Value = exec::join(A.Values);
  Into.Truncated = Truncated;
}

} // namespace dxstep::exec
