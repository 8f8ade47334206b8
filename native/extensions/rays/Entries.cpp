// Clang wants a semantic on each parameter of an entry point, and a ray's
// stages take structs by address. So Clang compiles an ordinary function, and
// the entry point is made in the IR:
//
//   [shader("miss")] void Sky(inout Payload p)
//
//   define void @Sky(ptr byref(%struct.Payload) %p) "hlsl.shader"="miss" {
//     call void @_GLOBAL__sub_I_shader.hlsl()
//     call void @_Z3Sky7Payload(ptr %p)

#include "dxil/Operands.h"
#include "extensions/language/ShaderAttribute.h"
#include "extensions/libraries/Libraries.h"
#include "extensions/rays/Reader.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Mangle.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace clang;
using namespace llvm;

namespace dxstep {

/// The first two say nothing that a parameter's place does not, and the last
/// belongs to a work graph that is left out of the library.
static bool isIdleSemantic(StringRef Name) {
  return is_contained(
      {"sv_raypayload", "sv_intersectionattributes", "sv_dispatchgrid"},
      Name.lower());
}

namespace {

class StageReader : public RayReader {
  using RayReader::RayReader;

  void take(Tokens &Source) override {
    EntryName = Source.preprocessor().getTargetInfo().getTargetOpts().HLSLEntry;
    for (size_t I = 0; I < Source.size(); ++I) {
      if (Source[I].is(tok::colon) && isIdleSemantic(Source.word(I + 1)))
        Source.erase(I, I + 1);
      const Triple::EnvironmentType Stage = markedStage(Source, I);
      if (Stage < Triple::RayGeneration || Stage > Triple::Callable)
        continue;
      Stages[markedFunction(Source, I)] = Stage;
      Source.erase(I, Source.closing(I));
    }
  }

  void match(Decl &D) override {
    FunctionDecl *F = asDefinition(D);
    if (!F)
      return;
    for (const FunctionDecl *Each : F->redecls())
      if (auto Stage = Stages.lookup(Each->getLocation()))
        return add(*F, Stage);
  }

  void add(FunctionDecl &F, Triple::EnvironmentType Stage) {
    ASTContext &AST = F.getASTContext();
    const StringRef StageName = Triple::getEnvironmentTypeName(Stage);
    if (target().getEnvironment() != Triple::Library) {
      if (F.getName() == EntryName)
        fail(F.getLocation(),
             "a shader of the stage " + StageName +
                 " needs a library's profile, such as lib_6_3");
      return;
    }
    const unsigned Wanted =
        Stage == Triple::AnyHit || Stage == Triple::ClosestHit
            ? 2
            : Stage >= Triple::Miss;
    constexpr const char *Takes[] = {
        "no parameters", "one inout struct",
        "an inout struct, the payload, and a struct of attributes"};
    if (!F.getReturnType()->isVoidType() || F.getNumParams() != Wanted ||
        !all_of(F.parameters(), isStructOfNumbers))
      return fail(F.getLocation(), "a shader of the stage " + StageName +
                                       " returns void, and takes " +
                                       Takes[Wanted]);
    // So it is emitted, though nothing calls it.
    F.addAttr(VisibilityAttr::CreateImplicit(AST, VisibilityAttr::Default));
    if (!AST.DeclMustBeEmitted(&F))
      F.addAttr(UsedAttr::CreateImplicit(AST));
    Found.Entries.push_back(
        {F.getNameAsString(), ASTNameGenerator(AST).getName(&F), Stage});
  }

  static bool isStructOfNumbers(const ParmVarDecl *Parameter) {
    const QualType Ty = Parameter->getType().getNonReferenceType();
    const auto *Direction = Parameter->getAttr<HLSLParamModifierAttr>();
    return Ty->isRecordType() && !Ty->isHLSLIntangibleType() &&
           (Parameter->getFunctionScopeIndex() == 0
                ? Direction && Direction->isAnyIn() && Direction->isAnyOut()
                : !Direction || !Direction->isAnyOut());
  }

  DenseMap<SourceLocation, Triple::EnvironmentType> Stages;
  std::string EntryName;
};

} // namespace

std::unique_ptr<Hooks> createRayStageHooks(RayFindings &Found) {
  return std::make_unique<StageReader>(Found);
}

static void wrap(Function &Inner, const RayEntry &Entry) {
  llvm::Module &M = *Inner.getParent();
  LLVMContext &Context = M.getContext();
  declarePointees(Inner);
  auto *Outer = Function::Create(Inner.getFunctionType(),
                                 Function::ExternalLinkage, Entry.Name, M);
  Outer->addFnAttrs(AttrBuilder(Context, Inner.getAttributes().getFnAttrs()));
  Outer->removeFnAttr(llvm::Attribute::AlwaysInline);
  Outer->addFnAttr(llvm::Attribute::NoInline);
  Outer->addFnAttr("hlsl.shader", Triple::getEnvironmentTypeName(Entry.Stage));
  for (auto [Own, Given] : zip(Outer->args(), Inner.args())) {
    llvm::Type *Pointee = Given.getPointeeInMemoryValueType();
    Own.setName(Given.getName());
    Own.addAttr(llvm::Attribute::getWithByRefType(Context, Pointee));
    // The function may change its attributes, but only in a copy.
    if (Given.getArgNo() == 1) {
      Given.removeAttr(llvm::Attribute::ByRef);
      Given.addAttr(llvm::Attribute::getWithByValType(Context, Pointee));
    }
  }
  removeFromUsedLists(M, [&](Constant *Used) { return Used == &Inner; });
  Inner.setLinkage(Function::InternalLinkage);

  IRBuilder<> B(BasicBlock::Create(Context, "entry", Outer));
  SmallVector<OperandBundleDef, 1> Token;
  if (isa<ConvergenceControlInst>(Inner.getEntryBlock().front()))
    Token.emplace_back("convergencectrl",
                       ArrayRef<Value *>(ConvergenceControlInst::CreateEntry(
                           *B.GetInsertBlock())));
  if (const GlobalVariable *List = M.getNamedGlobal("llvm.global_ctors"))
    for (const Value *Row : List->getInitializer()->operand_values())
      B.CreateCall(cast<Function>(cast<Constant>(Row)->getOperand(1)), {},
                   Token);
  B.CreateCall(&Inner, SmallVector<Value *>(make_pointer_range(Outer->args())),
               Token);
  B.CreateRetVoid();
}

/// Clang copies an inout argument, and copies it back after the call.
static void passInPlace(CallInst &Call) {
  for (Use &Argument : Call.args()) {
    if (!isa<AllocaInst>(Argument))
      continue;
    for (User *U : Argument->users())
      if (auto *Back = dyn_cast<MemCpyInst>(U);
          Back && Back->getSource() == Argument &&
          Back->getParent() == Call.getParent() && Call.comesBefore(Back)) {
        Argument.set(Back->getDest());
        Back->eraseFromParent();
        break;
      }
  }
}

/// IgnoreHit and AcceptHitAndEndSearch end the shader, with the payload as it
/// is. So no write to it may be left in a copy.
static void keepWritesBeforeExits(llvm::Module &M) {
  SetVector<Function *> Exiting;
  for (StringRef Name :
       {"_ZN4hlsl9IgnoreHitEv", "_ZN4hlsl21AcceptHitAndEndSearchEv"})
    if (Function *F = M.getFunction(Name))
      Exiting.insert(F);
  for (size_t I = 0; I < Exiting.size(); ++I)
    for (const CallInst *Found : operands::callsOf(*Exiting[I])) {
      auto &Call = const_cast<CallInst &>(*Found);
      Exiting.insert(Call.getFunction());
      passInPlace(Call);
    }
}

void wrapRayEntries(llvm::Module &M, ArrayRef<RayEntry> Entries) {
  for (const RayEntry &Entry : Entries)
    if (Function *Inner = M.getFunction(Entry.Symbol))
      wrap(*Inner, Entry);
  keepWritesBeforeExits(M);
}

} // namespace dxstep
