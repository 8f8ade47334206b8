// DXIL's pointers are typed, and Clang's IR does not say what a parameter
// points to. So each function that outlives inlining is given a variable of the
// type of each parameter, which is then traded for an attribute:
//
//   define void @shade(ptr %hit) { %dxstep.parameter.0 = alloca %struct.Hit
// becomes
//   define void @shade(ptr byref(%struct.Hit) %hit) {
//
// What goes from one function to another by its address is then a payload.

#include "dxil/Operands.h"
#include "extensions/libraries/Declarations.h"
#include "extensions/libraries/Libraries.h"
#include "extensions/payloads/Payloads.h"
#include "frontend/Diagnostics.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/NoFolder.h"
#include "llvm/IR/ValueSymbolTable.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace clang;
using namespace llvm;

namespace dxstep {

static std::string witnessName(unsigned Parameter) {
  return ("dxstep.parameter." + Twine(Parameter)).str();
}

namespace {

class ParameterHooks : public DeclarationHooks {
  void match(Decl &D) override {
    if (FunctionDecl *F = asDefinition(D);
        F &&
        D.getASTContext().getTargetInfo().getTriple().getEnvironment() ==
            Triple::Library &&
        (F->getFirstDecl()->isInExportDeclContext() ||
         F->hasAttr<VisibilityAttr>()))
      addWitnesses(*F);
  }

  static void addWitnesses(FunctionDecl &F) {
    ASTContext &AST = F.getASTContext();
    Stmt *Body = F.getBody();
    if (!Body)
      return;
    const SourceLocation Where = Body->getBeginLoc();
    SmallVector<Stmt *> Statements;
    for (const auto [Index, Parameter] : enumerate(F.parameters())) {
      Qualifiers Dropped;
      const QualType Ty = AST.getUnqualifiedArrayType(
          Parameter->getOriginalType().getNonReferenceType(), Dropped);
      if (Ty->isHLSLIntangibleType()) {
        failAt(AST.getDiagnostics(), Parameter->getLocation(),
               "a function that a library exports cannot take a resource");
        return;
      }
      if (!Parameter->getType()->isReferenceType() && !Ty->isRecordType() &&
          !Ty->isConstantArrayType())
        continue;
      auto *Witness = VarDecl::Create(
          AST, &F, Where, Where, &AST.Idents.get(witnessName(Index)), Ty,
          AST.getTrivialTypeSourceInfo(Ty), SC_None);
      Witness->setImplicit();
      Witness->addAttr(NoDebugAttr::CreateImplicit(AST));
      Statements.push_back(new (AST)
                               DeclStmt(DeclGroupRef(Witness), Where, Where));
    }
    if (Statements.empty())
      return;
    append_range(Statements, Body->children());
    F.setBody(
        CompoundStmt::Create(AST, Statements, {}, Where, Body->getEndLoc()));
  }
};

} // namespace

std::unique_ptr<Hooks> createParameterHooks() {
  return std::make_unique<ParameterHooks>();
}

static llvm::Type *takeWitness(Argument &Parameter) {
  Function &F = *Parameter.getParent();
  if (F.isDeclaration())
    return nullptr;
  auto *Witness = dyn_cast_or_null<AllocaInst>(F.getValueSymbolTable()->lookup(
      witnessName(Parameter.getArgNo() - F.hasStructRetAttr())));
  if (!Witness)
    return nullptr;
  llvm::Type *Ty = Witness->getAllocatedType();
  while (!Witness->use_empty())
    Witness->user_back()->eraseFromParent();
  Witness->eraseFromParent();
  return Ty;
}

/// Clang copies each argument into a variable of its own.
static llvm::Type *askCallers(Argument &Parameter) {
  for (const CallInst *Call : operands::callsOf(*Parameter.getParent()))
    if (auto *Copy =
            dyn_cast<AllocaInst>(Call->getArgOperand(Parameter.getArgNo())))
      return Copy->getAllocatedType();
  return nullptr;
}

void declarePointees(Function &F) {
  for (Argument &Parameter : F.args()) {
    llvm::Type *Pointee = takeWitness(Parameter);
    if (!Parameter.getType()->isPointerTy() ||
        Parameter.getPointeeInMemoryValueType())
      continue;
    if (!Pointee)
      Pointee = askCallers(Parameter);
    if (Pointee)
      Parameter.addAttr(
          llvm::Attribute::getWithByRefType(F.getContext(), Pointee));
  }
}

void passCopy(CallInst &Call, unsigned Index, llvm::Type &Ty, bool Reads,
              bool Writes) {
  Value *Given = Call.getArgOperand(Index);
  IRBuilder<> B(&Call.getFunction()->getEntryBlock().front());
  Value *Copy = B.CreateAlloca(&Ty, nullptr, "passed");
  Value *Size = B.getInt32(Call.getDataLayout().getTypeAllocSize(&Ty));
  B.SetInsertPoint(&Call);
  if (Reads)
    B.CreateMemCpy(Copy, {}, Given, {}, Size);
  B.SetInsertPoint(Call.getNextNode());
  if (Writes)
    B.CreateMemCpy(Given, {}, Copy, {}, Size);
  hidePayload(*Copy, Ty);
  Call.setArgOperand(Index, Copy);
  passPayload(Call, Index, *payloadType(Ty));
}

bool isExported(const Function &F) {
  return !F.isDeclaration() && F.hasExternalLinkage() &&
         F.hasDefaultVisibility() && !F.hasFnAttribute("hlsl.shader");
}

/// Whether calls of \p F may remain in the end, here or in another library.
static bool isBoundary(const Function &F) {
  if (F.isDeclaration())
    return !F.isIntrinsic() && !F.getName().starts_with("dxstep.");
  return isExported(F) || F.hasFnAttribute(llvm::Attribute::NoInline);
}

using Pointees = SmallVector<std::pair<Argument *, llvm::Type *>>;

static void passCopies(Function &F, Pointees &Defined) {
  for (Argument &Parameter : F.args()) {
    llvm::Type *Ty = Parameter.getPointeeInMemoryValueType();
    if (!Ty || Parameter.getType()->getPointerAddressSpace() != 0)
      continue;
    const bool Reads = !Parameter.hasStructRetAttr();
    const bool Writes = !Parameter.hasByValAttr();
    // LLVM's writer of DXIL crashes on these.
    AttributeMask Typed;
    Typed.addAttribute(llvm::Attribute::ByVal)
        .addAttribute(llvm::Attribute::StructRet);
    Parameter.removeAttrs(Typed);
    for (const CallInst *Found : operands::callsOf(F)) {
      auto &Call = const_cast<CallInst &>(*Found);
      Call.removeParamAttrs(Parameter.getArgNo(), Typed);
      passCopy(Call, Parameter.getArgNo(), *Ty, Reads, Writes);
    }
    if (!F.isDeclaration())
      Defined.emplace_back(&Parameter, Ty);
  }
}

void prepareExports(llvm::Module &M) {
  Pointees Defined;
  for (Function *F : to_vector(make_pointer_range(M))) {
    if (!isBoundary(*F))
      continue;
    // LLVM would make a hidden import internal, although it has no body.
    if (F->isDeclaration())
      F->setVisibility(GlobalValue::DefaultVisibility);
    declarePointees(*F);
    // The library's own calls are inlined, and need no payloads.
    if (F->hasFnAttribute(llvm::Attribute::AlwaysInline) && !F->use_empty() &&
        any_of(F->args(),
               std::mem_fn(&Argument::hasPointeeInMemoryValueAttr))) {
      ValueToValueMapTy Copied;
      Function *Inlined = CloneFunction(F, Copied);
      Inlined->setLinkage(Function::InternalLinkage);
      F->replaceAllUsesWith(Inlined);
    }
  }
  for (Function &F : M)
    if (isBoundary(F))
      passCopies(F, Defined);
  for (auto [Parameter, Ty] : Defined)
    hidePayload(*Parameter, *Ty);

  // Each entry point calls the constructors itself.
  if (GlobalVariable *List = M.getNamedGlobal("llvm.global_ctors");
      List && none_of(M, isExported))
    List->eraseFromParent();
}

bool hasVectorsInSignatures(llvm::Module &M) {
  return isLibrary(M) && any_of(M, [](const Function &F) {
           return isBoundary(F) && any_of(F.getFunctionType()->subtypes(),
                                          IsaPred<llvm::VectorType>);
         });
}

void spellSplats(llvm::Module &M) {
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      for (Use &Operand : I.operands()) {
        const auto *Ty = dyn_cast<FixedVectorType>(Operand->getType());
        if (!Ty || !isa<ConstantFP, ConstantInt>(Operand))
          continue;
        auto *Phi = dyn_cast<PHINode>(&I);
        IRBuilder<NoFolder> B(
            Phi ? Phi->getIncomingBlock(Operand)->getTerminator() : &I);
        Value *Whole = UndefValue::get(Operand->getType());
        for (unsigned N = 0; N < Ty->getNumElements(); ++N)
          Whole = B.CreateInsertElement(
              Whole, cast<Constant>(Operand)->getSplatValue(), B.getInt32(N));
        Operand.set(Whole);
      }
}

} // namespace dxstep
