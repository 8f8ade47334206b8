// The ways to make a handle. Each gives a pointer to the start of a resource.

#include "dxil/Heap.h"
#include "execute/decode/Calls.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace dxstep::exec;
namespace ID = llvm::Intrinsic;
using dxil::ResourceClass;
using dxil::ResourceKind;

static Shape shapeOf(ResourceKind Kind, uint32_t Bytes) {
  if (Kind == ResourceKind::TBuffer)
    Kind = ResourceKind::TypedBuffer;
  return {Kind, Kind == ResourceKind::StructuredBuffer ? Bytes : 0};
}

static Location locate(ResourceClass Class, uint64_t Space, uint64_t Register) {
  return {Class, static_cast<uint32_t>(Space), static_cast<uint32_t>(Register)};
}

/// In Clang's first IR even the name is a parameter, so it is read at run time.
static StringRef readName(const Machine &M, uint64_t Pointer) {
  const Object &O = M.Mem.object(Pointer);
  if (O.In != Storage::Constant)
    return {};
  return toStringRef(ArrayRef(O.Data->Bytes).slice(O.Base, O.Size))
      .split('\0')
      .first;
}

static uint64_t findRegister(const Machine &M, StringRef Name, Cell Index) {
  auto Given = M.Asked.ImplicitRegisters.find(Name);
  return Given == M.Asked.ImplicitRegisters.end() ? Location::NoRegister
                                                  : Given->second + Index.Bits;
}

static Decoded decodeFromBinding(const Builtin &B) {
  auto *HandleTy = dyn_cast<TargetExtType>(B.Call.getType());
  if (!HandleTy)
    return std::nullopt;
  dxstep::Resource R;
  R.setType(HandleTy, B.D.DL);
  Shape Seen = shapeOf(R.Kind, R.Bytes);
  auto ClassOf = [Class = R.Class](const Machine &M, Cell Name) {
    return Class == ResourceClass::CBuffer &&
                   is_contained(M.Asked.TextureBuffers, readName(M, Name.Bits))
               ? ResourceClass::SRV
               : Class;
  };
  if (B.ID == ID::dx_resource_handlefrombinding)
    return Slots{B.D.perValue(
        [=](Machine &M, Thread &, Cell Space, Cell First, Cell Index,
            Cell Name) {
          const ResourceClass Class = ClassOf(M, Name);
          Location At =
              Space.Bits == dxstep::HeapSpace
                  ? Location::inHeap(Class, Seen.isTexture(), Index.Bits)
                  : locate(Class, Space.Bits, First.Bits + Index.Bits);
          return Cell(M.Mem.handle(At, Seen), Index.Marks);
        },
        B.one(0), B.one(1), B.one(3), B.one(4))};
  return Slots{B.D.perValue(
      [=](Machine &M, Thread &, Cell Space, Cell Index, Cell Name) {
        uint64_t Register = findRegister(M, readName(M, Name.Bits), Index);
        return Cell(
            M.Mem.handle(locate(ClassOf(M, Name), Space.Bits, Register), Seen),
            Index.Marks);
      },
      B.one(1), B.one(3), B.one(4))};
}

static Decoded decodeForLibrary(const Builtin &B) {
  const dxstep::Resource *R = B.D.Resources.find(B.Call);
  if (!R)
    return B.D.unsupported("a handle to a resource that dx.resources lacks");
  const auto *Element =
      dyn_cast<GEPOperator>(cast<LoadInst>(B.Args[0])->getPointerOperand());
  const Value *Place = Element && Element->getNumIndices() == 2
                           ? Element->getOperand(2)
                           : ConstantInt::getFalse(B.Call.getContext());
  return Slots{B.D.perValue(
      [Class = R->Class, Space = R->Space, First = R->Register, Name = R->Name,
       Seen = shapeOf(R->Kind, R->Bytes)](Machine &M, Thread &, Cell Index) {
        const uint64_t Register =
            First ? *First + Index.Bits : findRegister(M, Name, Index);
        return Cell(M.Mem.handle(locate(Class, Space, Register), Seen),
                    Index.Marks);
      },
      B.D.get(Place).front())};
}

Decoded dxstep::exec::decodeHandleCall(const Builtin &B) {
  Decoder &D = B.D;
  if (B.ID == ID::dx_resource_handlefrombinding ||
      B.ID == ID::dx_resource_handlefromimplicitbinding)
    return decodeFromBinding(B);

  switch (B.Code) {
  case Op::CreateHandle: {
    const dxstep::Resource *R = D.Resources.find(B.Call);
    if (!R)
      return D.unsupported("a handle to a resource that dx.resources lacks");
    return Slots{D.perValue(
        [Class = R->Class, Space = R->Space,
         Seen = shapeOf(R->Kind, R->Bytes)](Machine &M, Thread &, Cell Index) {
          return Cell(M.Mem.handle(locate(Class, Space, Index.Bits), Seen),
                      Index.Marks);
        },
        B.one(2))};
  }
  case Op::CreateHandleForLib:
    return decodeForLibrary(B);
  case Op::CreateHandleFromBinding: {
    // The first and the last register, the space and the class.
    Slots Range = B.all(0);
    Range.resize(4, D.undefined());
    return Slots{D.perValue(
        [](Machine &M, Thread &, Cell Space, Cell Class, Cell Index) {
          Location At = locate(static_cast<ResourceClass>(Class.Bits % 4),
                               Space.Bits, Index.Bits);
          return Cell(M.Mem.handle(At, {}), Index.Marks);
        },
        Range[2], Range[3], B.one(1))};
  }
  case Op::CreateHandleFromHeap:
    return Slots{D.perValue(
        [](Machine &M, Thread &, Cell Index) {
          // Its class is not known until it is annotated.
          Location At = Location::inHeap({}, /*Texture=*/false, Index.Bits);
          return Cell(M.Mem.handle(At, {}), Index.Marks);
        },
        B.one(0))};
  case Op::AnnotateHandle: {
    Slots Properties = B.all(1);
    return Slots{D.perValue(
        [](Machine &M, Thread &, Cell Handle, Cell Basic, Cell Stride) {
          const auto Given = bit_cast<dxstep::HandleProperties>(Basic.Bits);
          Shape Seen = shapeOf(Given.Kind, Stride.Bits);
          Location At = M.Mem.object(Handle.Bits).At;
          if (At.Heap)
            At =
                Location::inHeap(classOf(Given), Seen.isTexture(), At.Register);
          return Cell(M.Mem.handle(At, Seen), Handle.Marks);
        },
        B.one(0), Properties.front(), Properties.back())};
  }
  default:
    return std::nullopt;
  }
}
