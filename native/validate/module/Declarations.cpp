// The rules on functions and global variables as such: their linkage, their
// parameters and attributes, and how much groupshared memory a shader takes.

#include "validate/module/Checker.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;
using namespace dxstep::operands;

namespace dxstep::validate {

using enum Rule;

static bool isObjectName(StringRef Name) {
  if (Name.starts_with("dx.types."))
    return true;
  for (StringRef Prefix : {"class.", "struct.", "RasterizerOrdered", "RW"})
    Name.consume_front(Prefix);
  // A type such as Texture2D<float>::mips_type is none.
  if (const StringRef Base = Name.split('<').first; Base != Name)
    return Name.ends_with(">") &&
           (Base.starts_with("Texture") || Base.starts_with("Feedback") ||
            is_contained({"Buffer", "StructuredBuffer", "ConstantBuffer",
                          "AppendStructuredBuffer", "ConsumeStructuredBuffer",
                          "PointStream", "LineStream", "TriangleStream"},
                         Base));
  return is_contained({"SamplerState", "SamplerComparisonState",
                       "ByteAddressBuffer", "RaytracingAccelerationStructure"},
                      Name);
}

static bool holdsResource(Type *Ty) {
  SmallSetVector<Type *, 8> Parts;
  Parts.insert(Ty);
  for (size_t Next = 0; Next < Parts.size(); ++Next)
    Parts.insert_range(Parts[Next]->subtypes());
  return any_of(Parts, [](const Type *Part) {
    return isa<TargetExtType>(Part) ||
           (Part->isStructTy() && isObjectName(Part->getStructName()));
  });
}

/// A pointer stands for its target, if that is known.
static Type *typeOf(const Argument &Parameter) {
  Type *Pointee =
      Parameter.getType()->isPointerTy() ? findPointee(Parameter) : nullptr;
  return Pointee ? Pointee : Parameter.getType();
}

static void checkShaderParameters(Checker &C, const Function &F,
                                  const Entry &E) {
  C.require(F.getReturnType()->isVoidTy(), DeclShaderReturnVoid, F);
  const bool Hits = E.Of == Triple::AnyHit || E.Of == Triple::ClosestHit;
  if (!Hits && E.Of != Triple::Miss && E.Of != Triple::Callable) {
    C.require(F.arg_empty(), FlowFunctionCall, F);
    return;
  }
  const size_t Count = Hits ? 2 : 1;
  C.require(F.arg_size() <= Count, DeclExtraArgs, F);
  C.require(F.arg_size() >= Count, DeclShaderMissingArg, F);
  const Rule OfFirst =
      E.Of == Triple::Callable ? DeclParamStruct : DeclPayloadStruct;
  for (unsigned I = 0; I < std::min(Count, F.arg_size()); ++I) {
    Type *Ty = typeOf(*F.getArg(I));
    const uint64_t Declared =
        I == 0 ? E.Record.payloadBytes() : E.Record.attributeBytes();
    if (!Ty->isPointerTy() &&
        C.require(Ty->isStructTy(), I == 0 ? OfFirst : DeclAttrStruct, F))
      C.require(
          C.sizeOf(Ty) <= Declared, SmRayShaderPayloadSize, F,
          formatv("It has {0} bytes, and not {1}.", C.sizeOf(Ty), Declared));
  }
}

static void checkAttributes(Checker &C, const Function &F) {
  for (const Attribute Given : F.getAttributes().getFnAttrs()) {
    if (!Given.isStringAttribute())
      continue;
    const StringRef Name = Given.getKindAsString();
    C.require(Name == "waveops-include-helper-lanes" ||
                  (Name == "fp32-denorm-mode" &&
                   is_contained({"any", "preserve", "ftz"},
                                Given.getValueAsString())),
              DeclFnAttribute, F, "It is \"" + Name + "\".");
  }
}

/// Whether it is one of the user's functions, which a library may import.
static bool checkExternal(Checker &C, const Function &F) {
  const Intrinsic::ID ID = F.getIntrinsicID();
  if (C.Model >= 6 &&
      (ID == Intrinsic::lifetime_start || ID == Intrinsic::lifetime_end))
    return false;
  const bool IsOperation = isDXILOp(F) && !F.arg_empty();
  if (!IsOperation && !C.IsLibrary) {
    const SmallVector<const CallInst *> Calls = callsOf(F);
    // Only the shader itself can leave one of its own functions undefined.
    const bool IsUsers = F.getName().starts_with("_Z") && !Calls.empty();
    C.Found.add(DeclDxilFnExtern,
                Calls.empty() ? Subject(F) : Subject(*Calls.back()),
                IsUsers ? "The shader calls " + demangle(F.getName()) +
                              ", which it declares and never defines."
                        : "It is " + F.getName().str() + ".",
                IsUsers ? Fault::Shader : Fault::Compiler);
    return false;
  }
  C.require(!F.use_empty(), DeclUsedExternalFunction, F,
            "It is " + F.getName() + ".");
  C.require(all_of(F.users(), IsaPred<CallInst>), DeclFnIsCalled, F,
            "It is " + F.getName() + ".");
  return !IsOperation && !F.isIntrinsic();
}

static void checkFunction(Checker &C, const Function &F) {
  if (F.isDeclaration() && !checkExternal(C, F))
    return;
  if (const Entry *E = C.EntryOf.lookup(&F); E && !F.isDeclaration())
    checkShaderParameters(C, F, *E);
  // Outside a library, the compiler was free to inline the function.
  auto RequireNoResource = [&](Type *Ty) {
    if (holdsResource(Ty))
      C.Found.add(DeclResourceInFnSig, F, "",
                  C.IsLibrary ? Fault::Shader : Fault::Compiler);
  };
  RequireNoResource(F.getReturnType());
  for (const Argument &Parameter : F.args()) {
    Type *Ty = typeOf(Parameter);
    RequireNoResource(Ty);
    while (Ty->isArrayTy())
      Ty = Ty->getArrayElementType();
    C.require(C.IsLibrary || !Ty->isStructTy(), DeclFnFlattenParam, F);
  }
  if (!C.IsLibrary)
    checkAttributes(C, F);
  SmallVector<std::pair<unsigned, MDNode *>, 2> Attached;
  F.getAllMetadata(Attached);
  for (auto [Kind, Node] : Attached)
    C.require(Kind == LLVMContext::MD_dbg, MetaUsed, F,
              "It is on the function " + F.getName() + ".");
}

static void checkGlobal(Checker &C, const GlobalVariable &Global,
                        bool IsResource) {
  if (Global.getAddressSpace() == GroupSharedSpace ||
      (Global.hasInternalLinkage() && Global.getAddressSpace() == 0)) {
    C.require(!Global.use_empty(), DeclUsedInternal, Global);
    checkStoredType(C, Global.getValueType(), Global);
  } else if (C.IsLibrary && (IsResource || Global.getName() == "dx.ishelper")) {
    // From 6.6 on, its record holds a cast of it, which counts as a use.
    C.require(!Global.use_empty() || C.Model >= 6, DeclUsedInternal, Global);
  } else {
    C.require(none_of(Global.users(), IsaPred<Instruction>),
              DeclNotUsedExternal, Global);
  }
}

static void checkGroupShared(Checker &C) {
  using Uses = MapVector<const GlobalVariable *, const Instruction *>;
  DenseMap<const Function *, Uses> UsesIn;
  uint64_t InModule = 0;
  for (const GlobalVariable &Global : C.M.globals()) {
    if (Global.getAddressSpace() != GroupSharedSpace)
      continue;
    InModule += C.sizeOf(Global.getValueType());
    SmallSetVector<const User *, 16> Users(Global.user_begin(),
                                           Global.user_end());
    for (size_t Next = 0; Next < Users.size(); ++Next) {
      if (const auto *I = dyn_cast<Instruction>(Users[Next]))
        UsesIn[I->getFunction()][&Global] = I;
      else if (isa<ConstantExpr>(Users[Next]))
        Users.insert_range(Users[Next]->users());
    }
  }

  DenseSet<const Function *> WithoutGroups;
  for (const Entry &E : C.Entries) {
    const uint64_t Limit = E.Of == Triple::Mesh ? 28 << 10 : 32 << 10;
    if (E.Of == Triple::UnknownEnvironment ||
        (hasGroups(E.Of) && InModule <= Limit))
      continue;
    DenseSet<const Function *> Own;
    Uses All;
    for (auto [F, Way] : C.reach(E, hasGroups(E.Of) ? Own : WithoutGroups))
      for (const auto &Use : UsesIn[F])
        All.insert(Use);
    if (All.empty() ||
        !C.require(hasGroups(E.Of), SmTGSMUnsupported, *All.front().second))
      continue;
    const GlobalVariable *Largest = All.front().first;
    uint64_t Bytes = 0;
    for (const GlobalVariable *Global : All.keys()) {
      Bytes += C.sizeOf(Global->getValueType());
      if (C.sizeOf(Global->getValueType()) > C.sizeOf(Largest->getValueType()))
        Largest = Global;
    }
    C.require(Bytes <= Limit ||
                  E.Record.property(PropertyTag::GroupSharedLimit),
              SmMaxTGSMSizeOnEntry, *Largest,
              formatv("It has {0} bytes, and may have {1}.", Bytes, Limit));
  }
}

void checkDeclarations(Checker &C) {
  for (const Function &F : C.M)
    checkFunction(C, F);
  SmallPtrSet<const Value *, 16> Symbols;
  for (const Resource &R : C.Resources.all())
    Symbols.insert(R.Symbol);
  for (const GlobalVariable &Global : C.M.globals())
    checkGlobal(C, Global, Symbols.contains(&Global));
  checkGroupShared(C);
}

} // namespace dxstep::validate
