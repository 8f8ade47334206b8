// The rules on the types that are kept in memory: a scalar or a struct, or an
// array of these. Only inside a struct may arrays nest.

#include "support/Printed.h"
#include "validate/module/Checker.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace dxstep::validate {

using enum Rule;

bool isResultStruct(const Type &Ty) {
  const auto *Struct = dyn_cast<StructType>(&Ty);
  StringRef Name = Struct ? Struct->getName() : "";
  static constexpr StringLiteral Names[] = {
      "ResRet", "CBufRet", "Dimensions", "SamplePos", "splitdouble",
      "i32c",   "twoi32",  "fouri32",    "fouri16",   "Handle"};
  return Name.consume_front("dx.types.") &&
         is_contained(Names, Name.split('.').first);
}

/// The rule that \p Ty breaks by itself, whatever it is made of.
static std::optional<Rule> judge(const Checker &C, const Type &Ty) {
  if (const auto *Struct = dyn_cast<StructType>(&Ty)) {
    if (!Struct->getName().starts_with("dx."))
      return std::nullopt;
    return isResultStruct(Ty) ? InstrDxilStructUser : DeclDxilNsReserved;
  }
  if (Ty.isIntegerTy())
    return is_contained({1U, 8U, 16U, 32U, 64U}, Ty.getIntegerBitWidth())
               ? std::nullopt
               : std::optional(TypesIntWidth);
  if (Ty.isPointerTy())
    return TypesNoPtrToPtr;
  if (Ty.isArrayTy() || Ty.isHalfTy() || Ty.isFloatTy() || Ty.isDoubleTy() ||
      C.IsLibrary)
    return std::nullopt;
  const auto *Vector = dyn_cast<FixedVectorType>(&Ty);
  if (Vector && Vector->getNumElements() > 1 && C.Model > LastModel)
    return std::nullopt;
  return Vector ? TypesNoVector : TypesDefined;
}

/// A handle, or one of the objects that later shader models add.
static bool isOpaqueObject(const Checker &C, const Type &Ty) {
  const auto *Struct = dyn_cast<StructType>(&Ty);
  const StringRef Name = Struct ? Struct->getName() : "";
  return Name == "dx.types.Handle" ||
         (C.Model > LastModel && Name.starts_with("dx.types.") &&
          !isResultStruct(Ty));
}

void checkStoredType(Checker &C, Type *Ty, const Value &Where) {
  auto Report = [&](Rule Broken, const Type &Part) {
    C.GoodTypes.erase(Ty);
    C.report(Broken, Where, "The type is " + printWith([&](raw_ostream &OS) {
                              Part.print(OS, /*IsForDebug=*/false,
                                         /*NoDetails=*/true);
                            }) + ".");
  };
  if (Ty->isPointerTy() || !C.GoodTypes.insert(Ty).second)
    return;
  if (Ty->isArrayTy() && Ty->getArrayElementType()->isArrayTy()) {
    Report(TypesNoMultiDim, *Ty);
    return;
  }
  SmallSetVector<Type *, 8> Parts;
  Parts.insert(Ty);
  for (size_t Next = 0; Next < Parts.size(); ++Next) {
    const Type &Part = *Parts[Next];
    if (isOpaqueObject(C, Part))
      continue;
    if (const std::optional<Rule> Broken = judge(C, Part))
      Report(*Broken, Part);
    else if (Part.isAggregateType())
      Parts.insert_range(Part.subtypes());
  }
}

} // namespace dxstep::validate
