// Splits a container into parts, and reads the bitcode in them.
//
// LLVM's DXContainer class is not used for the split: it trusts the sizes of
// parts, and refuses a whole file for one part that it cannot decompress.

#include "dxil/Container.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Constants.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxstep;
using support::endian::read32le;
using support::endian::write32le;

template <typename... Values>
static Error fail(const char *Format, Values &&...Arguments) {
  return createStringError(formatv(Format, Arguments...).str());
}

Expected<Container> Container::read(StringRef Bytes) {
  Container C;
  if (Bytes.size() < sizeof(C.Header))
    return fail("the container is truncated: it has {0} bytes, and its header "
                "alone takes {1}",
                Bytes.size(), sizeof(C.Header));
  memcpy(&C.Header, Bytes.data(), sizeof(C.Header));
  if (C.Header.FileSize > Bytes.size())
    return fail("the container is truncated: it has {0} of the {1} bytes that "
                "its header gives",
                Bytes.size(), C.Header.FileSize);
  Bytes = Bytes.take_front(C.Header.FileSize);

  uint64_t End = sizeof(C.Header) + uint64_t(4) * C.Header.PartCount;
  if (End > Bytes.size())
    return fail("the container is corrupt: a list of {0} parts does not fit in "
                "its {1} bytes",
                C.Header.PartCount, Bytes.size());
  for (uint32_t I = 0; I < C.Header.PartCount; ++I) {
    uint32_t Offset = read32le(Bytes.data() + sizeof(C.Header) + size_t(4) * I);
    uint64_t Start = uint64_t(Offset) + sizeof(dxbc::PartHeader);
    if (Offset < End || Start > Bytes.size())
      return fail("the container is corrupt: part {0} starts at byte {1}, {2}",
                  I, Offset,
                  Offset < End ? "inside what comes before it"
                               : "past the end");
    StringRef Name = Bytes.substr(Offset, 4);
    if (!all_of(Name, isPrint))
      return fail("the container is corrupt: part {0} has no name", I);
    End = Start + read32le(Bytes.data() + Offset + 4);
    if (End > Bytes.size())
      return fail("the container is corrupt: its {0} part ends at byte {1} of "
                  "{2}",
                  Name, End, Bytes.size());
    C.Parts.push_back({Name, Offset, Bytes.slice(Start, End)});
  }
  return C;
}

std::string Container::write() const {
  std::string Bytes(sizeof(Header) + 4 * Parts.size(), '\0');
  for (auto [I, Part] : enumerate(Parts)) {
    write32le(&Bytes[sizeof(Header) + 4 * I], Bytes.size());
    char Size[4];
    write32le(Size, Part.Data.size());
    Bytes += (Part.Name + StringRef(Size, sizeof(Size)) + Part.Data).str();
  }
  dxbc::Header Filled = Header;
  Filled.FileSize = Bytes.size();
  Filled.PartCount = Parts.size();
  memcpy(Bytes.data(), &Filled, sizeof(Filled));
  return Bytes;
}

const ContainerPart *Container::find(StringRef Name) const {
  auto Found =
      find_if(Parts, [&](const ContainerPart &P) { return P.Name == Name; });
  return Found == Parts.end() ? nullptr : &*Found;
}

std::optional<uint64_t> Container::features() const {
  const ContainerPart *Part = find("SFI0");
  if (!Part || Part->Data.size() < sizeof(uint64_t))
    return std::nullopt;
  return support::endian::read64le(Part->Data.data());
}

Expected<Program> Program::read(const ContainerPart &Part) {
  Program P;
  if (Part.Data.size() < sizeof(P.Header))
    return fail("it is too short for a program header");
  memcpy(&P.Header, Part.Data.data(), sizeof(P.Header));
  const dxbc::BitcodeHeader &Inner = P.Header.Bitcode;
  if (toStringRef(ArrayRef(Inner.Magic)) != "DXIL")
    return fail("its program header lacks the mark DXIL");
  if (P.Header.ShaderKind > Triple::RootSignature - Triple::Pixel)
    return fail("there is no shader kind {0}", P.Header.ShaderKind);
  uint64_t Start =
      offsetof(dxbc::ProgramHeader, Bitcode) + uint64_t(Inner.Offset);
  if (Start + Inner.Size > Part.Data.size())
    return fail("its bitcode ends at byte {0} of {1}", Start + Inner.Size,
                Part.Data.size());
  P.Bitcode = Part.Data.substr(Start, Inner.Size);
  return P;
}

/// DXC aligns i8 to 32 bits, which LLVM has since forbidden.
static std::optional<std::string> mendDataLayout(StringRef, StringRef Layout) {
  auto [Before, After] = Layout.split("-i8:32");
  if (Before.size() == Layout.size())
    return std::nullopt;
  return (Before + "-i8:8" + After).str();
}

static void keepParameterPointees(Value *V, unsigned ID,
                                  const GetTypeByIDTy &TypeOf,
                                  const GetContainedTypeIDTy &Inner) {
  auto *F = cast<Function>(V);
  for (Argument &Parameter : F->args()) {
    if (!Parameter.getType()->isPointerTy() || F->isIntrinsic() ||
        Parameter.hasPointeeInMemoryValueAttr())
      continue;
    Type *Pointee = TypeOf(Inner(Inner(ID, Parameter.getArgNo() + 1), 0));
    if (Pointee && Pointee->isSized())
      Parameter.addAttr(Attribute::getWithByRefType(F->getContext(), Pointee));
  }
}

static void keepMetadataPointee(Metadata **Node, unsigned ID,
                                const GetTypeByIDTy &TypeOf,
                                const GetContainedTypeIDTy &Inner) {
  const auto *Pointer = mdconst::dyn_extract<UndefValue>(*Node);
  if (!Pointer || !Pointer->getType()->isPointerTy())
    return;
  if (Type *Pointee = TypeOf(Inner(ID, 0)); Pointee && !Pointee->isFunctionTy())
    *Node = ConstantAsMetadata::get(UndefValue::get(Pointee));
}

Expected<std::unique_ptr<Module>> Program::parse(LLVMContext &Context,
                                                 bool KeepPointees) const {
  ParserCallbacks Callbacks(mendDataLayout);
  if (KeepPointees) {
    Callbacks.ValueType = keepParameterPointees;
    Callbacks.MDType = keepMetadataPointee;
  }
  return parseBitcodeFile(MemoryBufferRef(Bitcode, ""), Context, Callbacks);
}
