#include "validate/bitcode/Tables.h"
#include "support/Printed.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/IR/DerivedTypes.h"

using namespace llvm;
using namespace llvm::bitc;

namespace dxstep::validate::bitcode {

Type *pointeeOf(Type *Ty) {
  const auto *Pointer = dyn_cast_or_null<TypedPointerType>(Ty);
  return Pointer ? Pointer->getElementType() : nullptr;
}

Type *pointerTo(Type *Pointee, unsigned AddressSpace) {
  return Pointee && TypedPointerType::isValidElementType(Pointee)
             ? TypedPointerType::get(Pointee, AddressSpace)
             : nullptr;
}

Type *memberOf(Type *Ty, uint64_t Index) {
  if (isa_and_nonnull<ArrayType, VectorType>(Ty))
    return Ty->getContainedType(0);
  return isa_and_nonnull<StructType>(Ty) && Index < Ty->getNumContainedTypes()
             ? Ty->getContainedType(Index)
             : nullptr;
}

Type *addressOf(Type *Base, ArrayRef<uint64_t> Indices) {
  Type *Reached = pointeeOf(Base);
  if (!Reached)
    return nullptr;
  for (uint64_t Index : Indices.drop_front(Indices.empty() ? 0 : 1))
    Reached = memberOf(Reached, Index);
  return pointerTo(Reached, cast<TypedPointerType>(Base)->getAddressSpace());
}

/// As LLVM 3.7 prints it.
static std::string spell(Type *Ty) {
  std::string Stars;
  for (; pointeeOf(Ty); Ty = pointeeOf(Ty)) {
    const unsigned Space = cast<TypedPointerType>(Ty)->getAddressSpace();
    Stars.insert(0, Space ? " addrspace(" + std::to_string(Space) + ")*" : "*");
  }
  return printWith([&](raw_ostream &OS) {
    Ty->print(OS, /*IsForDebug=*/false, /*NoDetails=*/true);
    OS << Stars;
  });
}

std::string checkType(Type *Given, Type *Wanted) {
  if (!Given || !Wanted || Given == Wanted)
    return "";
  return "An operand has the type " + spell(Given) + ", where " +
         spell(Wanted) + " is needed.";
}

std::string checkPointee(Type *Pointer, Type *Named) {
  if (!Pointer || !Named || pointeeOf(Pointer) == Named)
    return "";
  return "A value of the type " + spell(Pointer) + " is used as a pointer to " +
         spell(Named) + ".";
}

Type *Tables::typeOrLaterStruct(uint64_t ID) {
  if (ID < Types.size())
    return Types[ID];
  StructType *&Later = LaterStructs[ID];
  if (!Later)
    Later = StructType::create(Context);
  return Later;
}

Type *Tables::makeType(const Record &R) {
  SmallVector<Type *> Inner;
  auto ReadInner = [&] {
    for (size_t I = 1; I < R.Fields.size(); ++I)
      Inner.push_back(typeOrLaterStruct(R[I]));
    return !is_contained(Inner, nullptr);
  };
  switch (R.Code) {
  case TYPE_CODE_VOID:
    return Type::getVoidTy(Context);
  case TYPE_CODE_HALF:
    return Type::getHalfTy(Context);
  case TYPE_CODE_FLOAT:
    return Type::getFloatTy(Context);
  case TYPE_CODE_DOUBLE:
    return Type::getDoubleTy(Context);
  case TYPE_CODE_FP128:
    return Type::getFP128Ty(Context);
  case TYPE_CODE_LABEL:
    return Type::getLabelTy(Context);
  case TYPE_CODE_METADATA:
    return Type::getMetadataTy(Context);
  case TYPE_CODE_INTEGER:
    return R[0] && R[0] <= IntegerType::MAX_INT_BITS
               ? IntegerType::get(Context, R[0])
               : nullptr;
  case TYPE_CODE_POINTER:
    return pointerTo(typeOrLaterStruct(R[0]), R[1]);
  case TYPE_CODE_ARRAY:
    return ReadInner() && !Inner.empty() ? ArrayType::get(Inner[0], R[0])
                                         : nullptr;
  case TYPE_CODE_VECTOR:
    return ReadInner() && !Inner.empty() && R[0]
               ? FixedVectorType::get(Inner[0], R[0])
               : nullptr;
  case TYPE_CODE_FUNCTION:
    return ReadInner() && !Inner.empty()
               ? FunctionType::get(Inner[0], ArrayRef(Inner).drop_front(), R[0])
               : nullptr;
  case TYPE_CODE_STRUCT_ANON:
    return ReadInner() ? StructType::get(Context, Inner, R[0]) : nullptr;
  case TYPE_CODE_STRUCT_NAMED:
  case TYPE_CODE_OPAQUE: {
    auto *Named = cast<StructType>(typeOrLaterStruct(Types.size()));
    Named->setName(std::exchange(NextName, ""));
    return ReadInner() && !errorToBool(Named->setBodyOrError(Inner, R[0]))
               ? Named
               : nullptr;
  }
  default:
    return nullptr;
  }
}

std::string Tables::addType(const Record &R) {
  if (R.Code == TYPE_CODE_STRUCT_NAME)
    NextName.assign(R.Fields.begin(), R.Fields.end());
  if (R.Code == TYPE_CODE_STRUCT_NAME || R.Code == TYPE_CODE_NUMENTRY)
    return "";
  Types.push_back(makeType(R));
  if (Types.back())
    return "";
  return R.Code > TYPE_CODE_FUNCTION
             ? "A type has the record code " + std::to_string(R.Code) +
                   ", which DXIL lacks."
             : "The table of types is malformed.";
}

std::string Tables::checkConstant(const Record &R, size_t ID) {
  std::string Found;
  // LLVM 3.7 takes the user's word for the type of a later constant.
  auto Use = [&](uint64_t Operand, Type *Ty) {
    if (Operand < ID && Found.empty())
      Found = checkType(Values[Operand].Ty, Ty);
  };
  Type *&Ty = Values[ID].Ty;
  if (!Ty)
    return "";
  switch (R.Code) {
  case CST_CODE_INTEGER:
  case CST_CODE_WIDE_INTEGER:
    if (!Ty->isIntegerTy())
      return "A constant of the type " + spell(Ty) +
             " is written as one integer.";
    break;
  case CST_CODE_DATA:
    if (Type *Element = memberOf(Ty, 0); !Element || Element->isHalfTy())
      return "A constant of the type " + spell(Ty) +
             " is written as packed data.";
    break;
  case CST_CODE_AGGREGATE:
    for (auto [I, Operand] : enumerate(R.Fields))
      Use(Operand, memberOf(Ty, I));
    break;
  case CST_CODE_CE_CAST:
    Use(R[2], type(R[1]));
    break;
  case CST_CODE_CE_GEP_OLD:
  case CST_CODE_CE_INBOUNDS_GEP: {
    // Perhaps a type, and then pairs of a type and a value.
    const size_t Base = R.Fields.size() % 2;
    Use(R[Base + 1], type(R[Base]));
    if (Base && Found.empty())
      Found = checkPointee(type(R[Base]), type(R[0]));
    SmallVector<uint64_t> Indices;
    for (size_t I = Base + 3; I < R.Fields.size(); I += 2)
      Indices.push_back(value(R[I]).Number);
    Ty = addressOf(type(R[Base]), Indices);
    break;
  }
  default:
    break;
  }
  return Found;
}

void Tables::addConstants(ArrayRef<Record> Block) {
  size_t ID = Values.size();
  Type *Current = Type::getInt32Ty(Context);
  for (const Record &R : Block) {
    if (R.Code == CST_CODE_SETTYPE)
      Current = type(R[0]);
    else // The lowest bit is the sign.
      Values.push_back({Current, R.Code == CST_CODE_INTEGER ? R[0] >> 1 : 0});
  }
  for (const Record &R : Block) {
    if (R.Code == CST_CODE_SETTYPE)
      continue;
    Values[ID].Flaw = checkConstant(R, ID);
    if (!Values[ID].Flaw.empty())
      Values[ID].Ty = nullptr;
    ++ID;
  }
}

void Tables::dropValues(size_t First) {
  for (Entry &Dropped : drop_begin(Values, First))
    if (!Dropped.Flaw.empty())
      Flaws.push_back({std::move(Dropped.Flaw)});
  Values.resize(First);
}

} // namespace dxstep::validate::bitcode
