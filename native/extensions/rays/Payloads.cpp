// The operations that hand a payload to another shader, and what the metadata
// says of payloads: their sizes, and which stages read and write each field.
//
//   struct [raypayload] Hit { float t : read(caller) : write(miss); };
//
//   !dx.dxrPayloadAnnotations = !{i32 0, %struct.Hit undef, !{!{i32 0, i32
//   513}}}

#include "extensions/payloads/Payloads.h"
#include "dxil/Metadata.h"
#include "dxil/Placeholders.h"
#include "extensions/libraries/Libraries.h"
#include "extensions/rays/Reader.h"
#include "llvm/IR/IRBuilder.h"

using namespace clang;
using namespace llvm;

namespace dxstep {

constexpr llvm::StringLiteral Exchange = "dxstep.exchange";

static bool keepsQualifiers(const RayFindings &Found, const Triple &Target) {
  return Target.getEnvironment() == Triple::Library &&
         Found.WantsQualifiers.value_or(Target.getOSVersion() >=
                                        VersionTuple(6, 7));
}

namespace {

class PayloadReader : public RayReader {
  using RayReader::RayReader;

  void adjustArguments(std::vector<std::string> &Args) override {
    if (std::erase(Args, "-enable-payload-qualifiers"))
      Found.WantsQualifiers = true;
    if (std::erase(Args, "-disable-payload-qualifiers"))
      Found.WantsQualifiers = false;
  }

  void take(Tokens &Source) override {
    for (size_t I = 0; I < Source.size(); ++I) {
      if (Source.word(I + 1) != "raypayload" || !Source.isAttribute(I))
        continue;
      Source.erase(I, I + 2);
      Marked.insert(Source[I + 3].getLocation());
    }
    for (size_t I = 0; I < Source.size(); ++I) {
      if (Source.word(I) != "struct")
        continue;
      size_t Body = I;
      while (!Source[Body].isOneOf(tok::l_brace, tok::semi, tok::eof))
        ++Body;
      if (Source[Body].is(tok::l_brace))
        takeQualifiers(Source, Body);
    }
  }

  void takeQualifiers(Tokens &Source, size_t Body) {
    size_t Name = Body;
    for (size_t I = Body + 1; I < Source.closing(Body); I = Source.next(I)) {
      const bool Reads = Source.word(I + 1) == "read";
      if (Source.isWord(I) && Source[I - 1].isNot(tok::colon))
        Name = I;
      if (Source[I].isNot(tok::colon) || Source[I + 2].isNot(tok::l_paren) ||
          (!Reads && Source.word(I + 1) != "write"))
        continue;
      // Each stage has four bits, of which the lower two are used.
      static constexpr StringRef Stages[] = {"caller", "closesthit", "miss",
                                             "anyhit"};
      uint32_t &Access = Accesses[Source[Name].getLocation()];
      for (size_t At = I + 3; At < Source.closing(I + 2); At += 2) {
        if (const StringRef *Stage = find(Stages, Source.word(At));
            Stage != std::end(Stages))
          Access |= (Reads ? 1U : 2U) << 4 * (Stage - Stages);
        else
          fail(Source[At].getLocation(),
               "a payload's field is read or written by caller, closesthit, "
               "miss or anyhit");
      }
      Source.erase(I, Source.closing(I + 2));
    }
  }

  void match(Decl &D) override {
    const auto *Record = dyn_cast<CXXRecordDecl>(&D);
    if (!Record || !Marked.contains(D.getLocation()) ||
        !Record->isCompleteDefinition() || !keepsQualifiers(Found, target()))
      return;
    QualifiedPayload Payload{"struct." + Record->getQualifiedNameAsString(),
                             std::vector<uint32_t>(Record->getNumBases())};
    for (const FieldDecl *Field : Record->fields()) {
      const CXXRecordDecl *Inner = Field->getType()->getAsCXXRecordDecl();
      if (!Accesses.contains(Field->getLocation()) &&
          !(Inner && Marked.contains(Inner->getLocation())))
        fail(Field->getLocation(),
             "the field '" + Field->getName() +
                 "' of a [raypayload] needs read(...) and write(...)");
      Payload.Accesses.push_back(Accesses.lookup(Field->getLocation()));
    }
    Found.Payloads.push_back(std::move(Payload));
  }

  /// Both by the places of names.
  DenseSet<SourceLocation> Marked;
  DenseMap<SourceLocation, uint32_t> Accesses;
};

} // namespace

std::unique_ptr<Hooks> createPayloadHooks(RayFindings &Found) {
  return std::make_unique<PayloadReader>(Found);
}

bool exchangesPayloads(llvm::Module &M) { return M.getFunction(Exchange); }

void expandExchanges(llvm::Module &M) {
  Function *Request = M.getFunction(Exchange);
  for (User *U : make_early_inc_range(Request->users())) {
    auto *Old = cast<CallInst>(U);
    const SmallVector<Value *> Groups(drop_begin(Old->args()));
    const auto Opcode = static_cast<opcodes::Opcode>(
        cast<ConstantInt>(Old->getArgOperand(0))->getZExtValue());
    llvm::Type &Ty = *cast<AllocaInst>(Groups.back())->getAllocatedType();
    IRBuilder<> B(Old);
    CallInst *New = createPlaceholder(B, Opcode, payloadType(Ty), Groups);
    passCopy(*New, New->arg_size() - 1, Ty, /*Reads=*/true,
             /*Writes=*/Opcode != opcodes::ReportHit);
    Old->replaceAllUsesWith(New);
    Old->eraseFromParent();
  }
  Request->eraseFromParent();
}

void describePayloads(llvm::Module &M, const RayFindings &Found) {
  LLVMContext &Context = M.getContext();
  auto Number = [&](uint64_t Value) -> Metadata * {
    return ConstantAsMetadata::get(IRBuilder<>(Context).getInt32(Value));
  };
  for (EntryRecord Entry : readEntryRecords(M))
    if (const Function *F = Entry.function())
      for (const Argument &Parameter : F->args())
        if (llvm::Type *Ty = Parameter.getPointeeInMemoryValueType())
          Entry.setProperty(Parameter.getArgNo() == 0
                                ? PropertyTag::PayloadBytes
                                : PropertyTag::AttributeBytes,
                            Number(M.getDataLayout().getTypeAllocSize(Ty)));

  SmallVector<Metadata *> List = {Number(0)};
  for (const QualifiedPayload &Payload : Found.Payloads) {
    auto *Written = StructType::getTypeByName(Context, Payload.TypeName);
    llvm::Type *Ty = Written ? payloadType(*Written) : nullptr;
    // Bit-fields share a member, so no one mask would be right for it.
    if (!Ty || Ty->getStructNumElements() != Payload.Accesses.size())
      continue;
    SmallVector<Metadata *> Fields;
    for (uint32_t Access : Payload.Accesses)
      Fields.push_back(MDNode::get(Context, {Number(0), Number(Access)}));
    append_values(List, ConstantAsMetadata::get(UndefValue::get(Ty)),
                  MDNode::get(Context, Fields));
  }
  if (List.size() > 1)
    M.getOrInsertNamedMetadata("dx.dxrPayloadAnnotations")
        ->addOperand(MDNode::get(Context, List));
}

} // namespace dxstep
