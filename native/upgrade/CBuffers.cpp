// Gives older cbuffers their padded types; CBuffers.h has an example.

#include "upgrade/CBuffers.h"
#include "upgrade/CBufferAccess.h"
#include "upgrade/CBufferShapes.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

using namespace llvm;
using namespace dxstep;
using namespace dxstep::upgrade;

/// The dx.Layout of an older cbuffer's handle type, or null.
static TargetExtType *getLayout(Type *T) {
  auto *Handle = dyn_cast<TargetExtType>(T);
  if (!Handle || Handle->getName() != "dx.CBuffer" ||
      Handle->getNumTypeParameters() != 1)
    return nullptr;
  return asLayout(Handle->getTypeParameter(0));
}

/// The handle of an entry of !hlsl.cbs, if it is an older cbuffer's.
static GlobalVariable *getOldHandle(const MDNode *Entry) {
  if (Entry->getNumOperands() == 0)
    return nullptr;
  auto *Handle =
      mdconst::dyn_extract_or_null<GlobalVariable>(Entry->getOperand(0));
  return Handle && getLayout(Handle->getValueType()) ? Handle : nullptr;
}

bool upgrade::hasOldCBuffers(const Module &M) {
  const NamedMDNode *Entries = M.getNamedMetadata("hlsl.cbs");
  return Entries && any_of(Entries->operands(), getOldHandle);
}

/// \p Initializer is null for a declaration.
static void retype(GlobalVariable &GV, Type *T, Constant *Initializer) {
  GV.replaceInitializer(PoisonValue::get(T));
  GV.setInitializer(Initializer);
}

namespace {

/// Replaces each older handle type, wherever it stands in another type.
class HandleTypes final : public ValueMapTypeRemapper {
public:
  explicit HandleTypes(Shapes &Known) : Known(Known) {}

  Type *remapType(Type *T) override {
    if (Type *New = Mapped.lookup(T))
      return New;
    Type *New = rebuild(T);
    Changed |= New != T;
    return Mapped[T] = New;
  }

  bool Changed = false;

private:
  Type *rebuild(Type *T) {
    LLVMContext &Context = T->getContext();
    if (TargetExtType *Layout = getLayout(T)) {
      const Shape *S = Known.get(Layout);
      return S ? TargetExtType::get(Context, "dx.CBuffer", S->Padded) : T;
    }
    if (!T->isAggregateType() && !T->isFunctionTy())
      return T;

    auto Parts = map_to_vector(T->subtypes(),
                               [&](Type *Part) { return remapType(Part); });
    if (ArrayRef(Parts) == T->subtypes())
      return T;
    if (auto *FT = dyn_cast<FunctionType>(T))
      return FunctionType::get(Parts[0], ArrayRef(Parts).drop_front(),
                               FT->isVarArg());
    if (T->isArrayTy())
      return ArrayType::get(Parts[0], T->getArrayNumElements());
    auto *Struct = cast<StructType>(T);
    if (Struct->isLiteral())
      return StructType::get(Context, Parts, Struct->isPacked());
    std::string Name = Struct->getName().str();
    Struct->setName("");
    return StructType::create(Context, Parts, Name, Struct->isPacked());
  }

  Shapes &Known;
  DenseMap<Type *, Type *> Mapped;
};

} // namespace

/// Gives the function that has the body and the uses of \p F, and type \p T.
static Function &retype(Function &F, FunctionType *T) {
  Function *New = Function::Create(T, F.getLinkage(), F.getAddressSpace());
  F.getParent()->getFunctionList().insert(F.getIterator(), New);
  New->copyAttributesFrom(&F);
  New->copyMetadata(&F, /*Offset=*/0);
  // takeName() would not make it an intrinsic.
  std::string Name = F.getName().str();
  F.setName("");
  New->setName(Name);
  for (auto [From, To] : zip(F.args(), New->args())) {
    From.mutateType(To.getType());
    From.replaceAllUsesWith(&To);
    To.takeName(&From);
  }
  New->splice(New->end(), &F);
  F.replaceAllUsesWith(New);
  F.eraseFromParent();
  return *New;
}

static bool replaceHandleTypes(Module &M, Shapes &Known) {
  HandleTypes Types(Known);
  ValueToValueMapTy Values;
  ValueMapper Mapper(Values, RF_IgnoreMissingLocals | RF_NoModuleLevelChanges,
                     &Types);

  for (GlobalVariable &GV : M.globals())
    if (Type *T = Types.remapType(GV.getValueType()); T != GV.getValueType())
      retype(GV, T,
             GV.hasInitializer() ? Mapper.mapConstant(*GV.getInitializer())
                                 : nullptr);
  SmallVector<Function *> Retyped;
  for (Function &F : make_early_inc_range(M))
    if (Type *T = Types.remapType(F.getFunctionType());
        T != F.getFunctionType())
      Retyped.push_back(&retype(F, cast<FunctionType>(T)));
  for (Function &F : M)
    Mapper.remapFunction(F);

  // An intrinsic's name spells its types.
  for (Function *F : Retyped)
    if (std::optional<Function *> New =
            Intrinsic::remangleIntrinsicFunction(F)) {
      F->replaceAllUsesWith(*New);
      F->eraseFromParent();
    }
  return Types.Changed;
}

/// Upgrades the members of one cbuffer, and lists them in the order of their
/// offsets. \p Done holds the members that have been upgraded.
static Expected<MDNode *> upgradeEntry(const MDNode &Entry,
                                       GlobalVariable &Handle, Shapes &Known,
                                       SmallPtrSetImpl<GlobalVariable *> &Done,
                                       Places &Where,
                                       std::vector<Diagnostic> &Warnings) {
  std::string Name = ("cbuffer '" + Handle.getName() + "'").str();
  const Shape *Buffer = Known.get(getLayout(Handle.getValueType()));
  if (!Buffer)
    return Where.error(&Handle, "the dx.Layout of " + Name +
                                    " needs a struct of numbers, vectors, "
                                    "arrays and structs, then its size, then "
                                    "one offset for each field");
  if (Entry.getNumOperands() > Buffer->Fields.size() + 1)
    return Where.error(&Handle, "!hlsl.cbs lists more members than " + Name +
                                    " has fields");
  if (Buffer->Overlaps)
    Warnings.push_back(Where.at(
        &Handle, Severity::Warning,
        "the dx.Layout of " + Name +
            " leaves a member less room than it needs; its offset is kept"));

  SmallVector<Metadata *> Operands{Entry.getOperand(0)};
  for (unsigned Index : Buffer->fieldsByOffset()) {
    Metadata *Operand = Index + 1 < Entry.getNumOperands()
                            ? Entry.getOperand(Index + 1).get()
                            : nullptr;
    Operands.push_back(Operand);
    if (!Operand)
      continue;
    auto *Member = mdconst::dyn_extract<GlobalVariable>(Operand);
    if (Member && !Done.insert(Member).second)
      continue;
    const Shape *S = Member ? Known.get(Member->getValueType()) : nullptr;
    if (!S)
      return Where.error(Member ? Member : &Handle,
                         "!hlsl.cbs lists something that cannot be a member "
                         "of " +
                             Name);
    if (Error E = upgradeAccesses(*Member, *S, Known, Where))
      return E;
    if (!S->isLeaf())
      retype(*Member, S->Padded,
             Member->hasInitializer() ? PoisonValue::get(S->Padded) : nullptr);
  }
  return MDNode::get(Handle.getContext(), Operands);
}

Expected<bool> upgrade::upgradeCBuffers(Module &M, const DataLayout &Old,
                                        Places &Where,
                                        std::vector<Diagnostic> &Warnings) {
  Shapes Known(Old, M.getDataLayout());
  SmallPtrSet<GlobalVariable *, 16> Done;
  if (NamedMDNode *Entries = M.getNamedMetadata("hlsl.cbs"))
    for (unsigned Index : seq(Entries->getNumOperands())) {
      MDNode *Entry = Entries->getOperand(Index);
      if (GlobalVariable *Handle = getOldHandle(Entry)) {
        if (Error E =
                upgradeEntry(*Entry, *Handle, Known, Done, Where, Warnings)
                    .moveInto(Entry))
          return E;
        Entries->setOperand(Index, Entry);
      }
    }
  return replaceHandleTypes(M, Known);
}
