#include "validate/bitcode/Body.h"
#include "llvm/Bitcode/LLVMBitCodes.h"

using namespace llvm;
using namespace llvm::bitc;

namespace dxstep::validate::bitcode {

Body::Body(Tables &T, FunctionType &Signature, unsigned Number, bool Relative)
    : T(T), Signature(Signature), FirstValue(T.Values.size()),
      Relative(Relative), Here{Number} {
  for (Type *Parameter : Signature.params())
    T.Values.push_back({Parameter});
}

void Body::note(std::string Detail, bool OfWriter) {
  if (!Detail.empty() && !std::exchange(Flawed, true))
    T.Flaws.push_back({std::move(Detail), Here, OfWriter});
}

uint64_t Body::field() {
  if (left())
    return Now->Fields[Read++];
  note("An instruction's record is too short.", /*OfWriter=*/true);
  return 0;
}

uint32_t Body::operandID() {
  return Relative ? T.Values.size() - field() : field();
}

Type *Body::use(uint32_t ID, Type *Wanted) {
  if (ID >= T.Values.size()) {
    EarlyUses.emplace_back(ID, Wanted, Here);
    return Wanted;
  }
  Entry &Used = T.Values[ID];
  note(std::exchange(Used.Flaw, ""));
  note(checkType(Used.Ty, Wanted));
  return Used.Ty;
}

Type *Body::typedOperand(uint64_t *Number) {
  const uint32_t ID = operandID();
  if (Number)
    *Number = T.value(ID).Number;
  return use(ID, ID < T.Values.size() ? nullptr : T.type(field()));
}

Type *Body::readAddress() {
  field();
  Type *Named = T.type(field());
  Type *Base = typedOperand();
  if (!isa_and_nonnull<VectorType>(Base))
    note(checkPointee(Base, Named));
  SmallVector<uint64_t> Indices;
  while (left())
    typedOperand(&Indices.emplace_back());
  return addressOf(Base, Indices);
}

Type *Body::readAccess() {
  Type *Pointer = typedOperand();
  switch (Now->Code) {
  case FUNC_CODE_INST_LOAD:
  case FUNC_CODE_INST_LOADATOMIC: {
    const size_t Settings = Now->Code == FUNC_CODE_INST_LOAD ? 2 : 4;
    Type *Loaded = left() > Settings ? T.type(field()) : pointeeOf(Pointer);
    note(checkPointee(Pointer, Loaded));
    return Loaded;
  }
  case FUNC_CODE_INST_CMPXCHG: {
    Type *Compared = typedOperand();
    note(checkPointee(Pointer, Compared));
    operand(Compared);
    return Compared ? StructType::get(Compared, Type::getInt1Ty(T.Context))
                    : nullptr;
  }
  case FUNC_CODE_INST_ATOMICRMW_OLD: {
    Type *Operand = use(operandID(), nullptr);
    note(checkPointee(Pointer, Operand));
    if (field() > RMW_UMIN || (Operand && !Operand->isIntegerTy()))
      note("DXIL has no such atomic operation.");
    return Operand;
  }
  default:
    note(checkPointee(Pointer, typedOperand()));
    return Type::getVoidTy(T.Context);
  }
}

Type *Body::readCall() {
  field();
  Type *Named = field() >> CALL_EXPLICIT_TYPE & 1 ? T.type(field()) : nullptr;
  const size_t CalleeField = Read;
  Counts = !T.value(operandID()).IsMarker;
  Read = CalleeField;
  Type *Callee = typedOperand();
  note(checkPointee(Callee, Named));
  auto *Called =
      dyn_cast_or_null<FunctionType>(Named ? Named : pointeeOf(Callee));
  if (!Called) {
    note("What is called is not a function.");
    Lost = true;
    return nullptr;
  }
  for (Type *Parameter : Called->params()) {
    if (Parameter->isMetadataTy() || Parameter->isLabelTy())
      field();
    else
      operand(Parameter);
  }
  return Called->getReturnType();
}

Type *Body::readUnknown() {
  const bool IsAtomic = Now->Code == FUNC_CODE_INST_ATOMICRMW;
  note((IsAtomic ? "An atomic instruction" : "An instruction") +
           (" is written with the record code " + std::to_string(Now->Code)) +
           ", which DXIL lacks.",
       /*OfWriter=*/IsAtomic);
  Lost = !IsAtomic && Now->Code != FUNC_CODE_INST_UNOP &&
         Now->Code != FUNC_CODE_INST_FREEZE;
  return nullptr;
}

Type *Body::readInstruction() {
  Type *Void = Type::getVoidTy(T.Context), *Bool = Type::getInt1Ty(T.Context);
  auto VectorLike = [](Type *Shape, Type *Element) -> Type * {
    auto *Vector = dyn_cast_or_null<VectorType>(Shape);
    return Vector && Element ? VectorType::get(Element, Vector) : nullptr;
  };
  switch (Now->Code) {
  case FUNC_CODE_INST_BINOP:
  case FUNC_CODE_INST_VSELECT: {
    Type *First = typedOperand();
    operand(First);
    return First;
  }
  case FUNC_CODE_INST_CMP:
  case FUNC_CODE_INST_CMP2: {
    Type *First = typedOperand();
    operand(First);
    return !First || First->isVectorTy() ? VectorLike(First, Bool) : Bool;
  }
  case FUNC_CODE_INST_CAST: {
    typedOperand();
    Type *Result = T.type(field());
    Counts = field() != CAST_BITCAST || !pointeeOf(Result);
    return Result;
  }
  case FUNC_CODE_INST_GEP:
    return readAddress();
  case FUNC_CODE_INST_EXTRACTVAL:
  case FUNC_CODE_INST_INSERTVAL: {
    Type *Whole = typedOperand(), *Member = Whole;
    const bool Inserts = Now->Code == FUNC_CODE_INST_INSERTVAL;
    Type *Inserted = Inserts ? typedOperand() : nullptr;
    while (left())
      Member = memberOf(Member, field());
    note(checkType(Inserted, Member));
    return Inserts ? Whole : Member;
  }
  case FUNC_CODE_INST_EXTRACTELT:
    return memberOf(typedOperand(), 0);
  case FUNC_CODE_INST_INSERTELT: {
    Type *Vector = typedOperand();
    operand(memberOf(Vector, 0));
    return Vector;
  }
  case FUNC_CODE_INST_SHUFFLEVEC: {
    Type *First = typedOperand();
    operand(First);
    // The writer leaves out the type, as the mask is a constant.
    return VectorLike(use(operandID(), nullptr), memberOf(First, 0));
  }
  case FUNC_CODE_INST_RET:
    note(checkType(left() ? typedOperand() : Void, Signature.getReturnType()));
    return Void;
  case FUNC_CODE_INST_BR:
    if (left() == 3) {
      Read = 2;
      operand(Bool);
    }
    return Void;
  case FUNC_CODE_INST_SWITCH:
    operand(T.type(field()));
    return Void;
  case FUNC_CODE_INST_UNREACHABLE:
  case FUNC_CODE_INST_FENCE:
    return Void;
  case FUNC_CODE_INST_PHI: {
    Type *Ty = T.type(field());
    for (; left() >= 2; field()) {
      // The lowest bit is the sign.
      const uint64_t Given = field(), Next = T.Values.size();
      use(!Relative   ? Given
          : Given & 1 ? Next + (Given >> 1)
                      : Next - (Given >> 1),
          Ty);
    }
    return Ty;
  }
  case FUNC_CODE_INST_ALLOCA: {
    constexpr unsigned HasExplicitType = 1 << 6;
    Type *Ty = T.type(field());
    return (*Now)[3] & HasExplicitType ? pointerTo(Ty, 0) : Ty;
  }
  case FUNC_CODE_INST_LOAD:
  case FUNC_CODE_INST_LOADATOMIC:
  case FUNC_CODE_INST_STORE:
  case FUNC_CODE_INST_STOREATOMIC:
  case FUNC_CODE_INST_CMPXCHG:
  case FUNC_CODE_INST_ATOMICRMW_OLD:
    return readAccess();
  case FUNC_CODE_INST_CALL:
    return readCall();
  default:
    if (Now->Code > FUNC_CODE_INST_LANDINGPAD)
      return readUnknown();
    // An older encoding, or an instruction that the module's rules refuse.
    Lost = true;
    return nullptr;
  }
}

void Body::add(const Record &R) {
  if (Lost || R.Code == FUNC_CODE_DECLAREBLOCKS ||
      R.Code == FUNC_CODE_DEBUG_LOC || R.Code == FUNC_CODE_DEBUG_LOC_AGAIN)
    return;
  Now = &R;
  Read = 0;
  Flawed = false;
  Counts = true;
  const size_t EarlierUses = EarlyUses.size();
  Type *Result = readInstruction();
  if (Flawed)
    EarlyUses.resize(EarlierUses);
  if (!Result || !Result->isVoidTy())
    T.Values.push_back({Flawed ? nullptr : Result});
  Here.Instruction += Counts;
}

void Body::finish() {
  if (Lost)
    EarlyUses.clear();
  Flawed = false;
  for (const auto &[ID, Wanted, At] : EarlyUses) {
    Flawed &= At.Instruction == Here.Instruction;
    Here = At;
    note(ID < T.Values.size() ? checkType(T.Values[ID].Ty, Wanted)
                              : "An operand is never defined.");
  }
  T.dropValues(FirstValue);
}

} // namespace dxstep::validate::bitcode
