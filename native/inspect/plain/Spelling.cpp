#include "inspect/plain/Spelling.h"
#include "dxil/Operands.h"
#include "inspect/hover/Explanation.h"
#include "support/Printed.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/DXILResource.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxstep;
using namespace dxstep::plain;

std::string plain::spellName(StringRef Name) {
  std::string Text;
  for (unsigned char C : Name)
    Text += C <= ' ' || C == ';' ? "\\" + toHex(C) : std::string(1, C);
  return Text;
}

std::string plain::spellComponent(uint64_t Index) {
  return Index < 4 ? std::string(1, "xyzw"[Index]) : utostr(Index);
}

static std::string spellVector(StringRef Scalar, unsigned Count) {
  return (Scalar + (isDigit(Scalar.back()) ? "x" : "") + Twine(Count)).str();
}

std::string plain::spellElement(dxil::ElementType Format, unsigned Count) {
  static constexpr StringLiteral Names[] = {
      "",       "bool",       "int16",      "uint16",      "int",
      "uint",   "int64",      "uint64",     "half",        "float",
      "double", "snorm half", "unorm half", "snorm float", "unorm float"};
  const uint32_t Index = to_underlying(Format);
  StringRef Scalar = Index && Index < std::size(Names) ? Names[Index] : "?";
  return Count > 1 ? spellVector(Scalar, Count) : Scalar.str();
}

bool plain::wrapsHandle(const StructType &Ty) {
  return Ty.hasName() && Ty.getName().starts_with("class.hlsl::") &&
         Ty.getNumElements() != 0 &&
         isa<dxil::AnyResourceExtType>(Ty.getElementType(0));
}

std::string plain::spellFields(const StructType &Ty, const DataLayout &DL) {
  SmallVector<std::string> Fields;
  for (Type *Field : Ty.elements())
    Fields.push_back(spellType(Field, DL));
  return "{" + join(Fields, ", ") + "}";
}

std::string plain::spellType(Type *Ty, const DataLayout &DL) {
  std::string Bounds;
  for (; Ty->isArrayTy(); Ty = Ty->getArrayElementType())
    Bounds += "[" + utostr(Ty->getArrayNumElements()) + "]";
  if (!Bounds.empty())
    return spellType(Ty, DL) + Bounds;

  if (Ty->isIntegerTy()) {
    const unsigned Bits = Ty->getIntegerBitWidth();
    return Bits == 1 ? "bool" : Bits == 32 ? "int" : "int" + utostr(Bits);
  }
  if (Ty->isPointerTy())
    return "ptr";
  if (const auto *Vector = dyn_cast<FixedVectorType>(Ty))
    return spellVector(spellType(Vector->getElementType(), DL),
                       Vector->getNumElements());
  if (const auto *Struct = dyn_cast<StructType>(Ty)) {
    if (wrapsHandle(*Struct))
      return spellType(Struct->getElementType(0), DL);
    if (!Struct->hasName())
      return spellFields(*Struct, DL);
    StringRef Name = Struct->getName();
    for (StringRef Prefix : {"struct.", "class.", "hlsl::", "dx.types."})
      Name.consume_front(Prefix);
    return all_of(Name, isPrint) ? Name.str() : spellName(Name);
  }
  if (const auto *Padding = dyn_cast<dxil::PaddingExtType>(Ty))
    return "padding(" + utostr(Padding->getIntParameter(0)) + ")";
  if (auto *Handle = dyn_cast<dxil::AnyResourceExtType>(Ty)) {
    Resource R;
    R.setType(Handle, DL);
    return spellResource(R, DL);
  }
  return printed(*Ty);
}

/// The type of an element, from the handle or else from the record's symbol.
static Type *findElementType(const Resource &R) {
  if (R.HandleTy)
    return R.HandleTy->getNumTypeParameters() ? R.HandleTy->getTypeParameter(0)
                                              : nullptr;
  return R.elementType();
}

/// A container keeps the number only where it annotates the handle.
static unsigned countComponents(const Resource &R, Type *Element) {
  if (const auto *Vector = dyn_cast_or_null<FixedVectorType>(Element))
    return Vector->getNumElements();
  if (Element || R.Components)
    return std::max(R.Components, 1U);
  for (const CallInst *Creation : R.Creations)
    for (const User *U : Creation->users())
      if (const auto *Call = dyn_cast<CallInst>(U))
        if (auto Given = HandleProperties::read(operands::argAt(*Call, 2)))
          return Given->components();
  return 0;
}

std::string plain::spellResource(const Resource &R, const DataLayout &DL) {
  using enum dxil::ResourceKind;
  if (R.Kind == CBuffer || R.Kind == TBuffer)
    return R.Kind == CBuffer ? "cbuffer" : "tbuffer";
  if (R.Kind == Sampler)
    return R.ComparisonSampler ? "SamplerComparisonState" : "SamplerState";
  if (R.Kind == RTAccelerationStructure)
    return "RaytracingAccelerationStructure";
  if (R.Kind == FeedbackTexture2D || R.Kind == FeedbackTexture2DArray)
    return getKindName(R.Kind).str();

  std::string Name = R.RasterizerOrdered                   ? "RasterizerOrdered"
                     : R.Class == dxil::ResourceClass::UAV ? "RW"
                                                           : "";
  Name += R.Kind == TypedBuffer ? "Buffer"
          : R.Kind == RawBuffer ? "ByteAddressBuffer"
                                : getKindName(R.Kind).str();
  Type *Element = findElementType(R);
  if (R.Kind == StructuredBuffer)
    return Name + "<" +
           (Element ? spellType(Element, DL) : utostr(R.Bytes) + " bytes") +
           ">";
  if (!isTyped(R.Kind))
    return Name;
  // The format of a 64-bit element is that of its halves.
  if (Element && Element->getScalarSizeInBits() == 64)
    return Name + "<" + spellType(Element, DL) + ">";
  const unsigned Count = countComponents(R, Element);
  return Name + "<" + spellElement(R.Format, Count) + (Count ? ">" : "N>");
}

std::string plain::spellRegisters(const Resource &R) {
  if (R.FromHeap)
    return "from the heap";
  std::string Text =
      formatRegisters(R.Class, R.Register.value_or(0), R.lastRegister());
  if (!R.Register) {
    Text = Text.substr(0, 1) + "?";
    if (R.Count != 1U)
      Text += "[" + (R.Count ? utostr(*R.Count) : "") + "]";
  }
  return R.Space ? Text + " space " + utostr(R.Space) : Text;
}

/// Turns the demangler's C++ into HLSL: "unsigned int vector[3]" is "uint3".
static std::string respell(StringRef Name) {
  std::string Text;
  while (!Name.empty()) {
    if (Name.consume_front("hlsl::") || Name.consume_front("__dxstep::") ||
        Name.consume_front("__detail::"))
      continue;
    if (Name.consume_front("unsigned ")) {
      Text += 'u';
    } else if (Name.consume_front(" vector[")) {
      Text += Name.take_while(isDigit);
      Name = Name.split(']').second;
    } else {
      // A whole word at a time, so that only a word's start is matched.
      const size_t Length =
          std::max<size_t>(Name.take_while(isAlnum).size(), 1);
      Text += Name.take_front(Length);
      Name = Name.drop_front(Length);
    }
  }
  return Text;
}

std::string plain::spellSymbol(const GlobalValue &G) {
  if (!G.hasName()) {
    std::string Slot = printWith(
        [&](raw_ostream &OS) { G.printAsOperand(OS, /*PrintType=*/false); });
    return Slot.substr(1);
  }
  // The name of one of DXC's high-level operations ends in its whole type.
  if (G.getName().starts_with("dx.hl."))
    return spellName(
        G.getName()
            .take_until([](char C) { return StringRef(" %<").contains(C); })
            .rtrim('.'));
  const std::string Name = spellName(G.getName().ltrim('\1'));
  // DXC mangles as Microsoft's C++ does, where the name comes first.
  if (Name.starts_with('?') && Name.find('@') != std::string::npos)
    return Name.substr(1, Name.find('@') - 1);
  // Passes add suffixes, such as ".scalarized".
  const std::string Mangled = Name.substr(0, Name.find('.'));
  ItaniumPartialDemangler Demangler;
  if (!Mangled.starts_with("_Z") || Demangler.partialDemangle(Mangled.c_str()))
    return Name;
  std::unique_ptr<char, decltype(&std::free)> Readable(
      Demangler.isFunction() ? Demangler.getFunctionName(nullptr, nullptr)
                             : Demangler.finishDemangle(nullptr, nullptr),
      std::free);
  if (!Readable)
    return Name;
  const std::string Short =
      respell(Readable.get()) + Name.substr(Mangled.size());
  // The entry point that Clang makes has the name of the function it calls.
  return G.getParent()->getFunction(Short) ? Short + ".source" : Short;
}

std::string plain::spellFloat(const APFloat &Number) {
  if (!Number.isFinite())
    return Number.isNaN() ? "nan" : Number.isNegative() ? "-inf" : "inf";
  SmallString<32> Text;
  for (unsigned Digits = 1; Digits <= 40; ++Digits) {
    Text.clear();
    Number.toString(Text, Digits, /*FormatMaxPadding=*/6);
    const bool IsExact =
        APFloat(Number.getSemantics(), Text).bitwiseIsEqual(Number);
    // With too few digits, 100 would be written as a power of ten.
    if (IsExact && (Digits > 6 || !StringRef(Text).contains("E+")))
      break;
  }
  if (Text.find_first_of(".E") == StringRef::npos)
    Text += ".0";
  return StringRef(Text).lower();
}
