// The command "validate": the verdict on a container, or on the text of
// finished DXIL.

#include "api/ValidateCommand.h"
#include "dxil/ContainerHash.h"
#include "support/Command.h"
#include "validate/Module.h"
#include "validate/Place.h"
#include "validate/Verify.h"
#include "validate/bitcode/Bitcode.h"
#include "validate/container/Parts.h"
#include "llvm/IR/DiagnosticHandler.h"

using namespace llvm;
using namespace dxstep;
using namespace dxstep::validate;

namespace {
class Validator {
public:
  /// \p Last is null unless the errors are to be placed.
  Validator(const Snapshot *Last, Host &H) : Last(Last), H(H) {}

  /// False if \p Bytes hold nothing that these rules are about.
  bool checkContainer(StringRef Bytes);
  void checkText();
  api::ValidateReply reply() const;

private:
  void checkProgram(const Container &C, const ContainerPart &Part);
  void checkModule(const Module &M, Form Is);
  void addFlaws(ArrayRef<Flaw> Flaws, const Module *M);
  StringRef earliestPass(size_t Index) const;

  const Snapshot *Last;
  Host &H;
  LLVMContext Context;
  std::unique_ptr<Module> Parsed;
  Findings Found;
  /// The errors that lie in how the bitcode was written.
  std::set<size_t> OfWriter;
  std::optional<api::HashState> Hash;
};
} // namespace

static api::ValidationError describe(const Finding &F) {
  return {{.Message = F.message(), .Variable = api::nonEmpty(F.About.Variable)},
          nameOf(F.Broken),
          F.AtFault == Fault::Shader ? api::Culprit::Shader
                                     : api::Culprit::Compiler};
}

void Validator::addFlaws(ArrayRef<Flaw> Flaws, const Module *M) {
  std::optional<Positions> Index;
  if (M && !Flaws.empty())
    Index.emplace(*M);
  for (const Flaw &F : Flaws) {
    const Instruction *I = Index && F.At ? Index->at(*F.At) : nullptr;
    const size_t Next = Found.Errors.size();
    Found.add(Rule::BitcodeValid, I ? Subject(*I) : Subject(), F.Detail);
    if ((F.OfWriter || !I) && Found.Errors.size() > Next)
      OfWriter.insert(Next);
  }
}

void Validator::checkModule(const Module &M, Form Is) {
  if (std::optional<Refusal> Refused = verify(M))
    Found.add(Rule::BitcodeValid,
              Refused->In ? Subject(*Refused->In) : Subject(),
              Refused->Message);
  validateModule(M, Found, Is);
}

void Validator::checkProgram(const Container &C, const ContainerPart &Part) {
  Expected<Program> P = Program::read(Part);
  if (!P)
    return Found.add(Rule::ContainerContentInvalid, {},
                     "In the DXIL part, " + toString(P.takeError()) + ".");
  std::vector<Flaw> Flaws = checkBitcode(P->Bitcode);
  // LLVM's reader may crash on such bitcode.
  if (!Flaws.empty())
    H.emit(
        describe({Rule::BitcodeValid, {}, Flaws[0].Detail, Fault::Compiler}));
  // Else the reader warns that it drops LLVM 3.7's debug information.
  Context.setDiagnosticHandlerCallBack([](const DiagnosticInfo *, void *) {});
  if (Error E = P->parse(Context, /*KeepPointees=*/true).moveInto(Parsed)) {
    const std::string Why = toString(std::move(E));
    if (Flaws.empty())
      Flaws.push_back({"It cannot be read: " + Why + "."});
  }
  if (const ContainerPart *Debug = C.find("ILDB"); Debug && Flaws.empty())
    if (auto Twin = expectedToOptional(Program::read(*Debug)))
      for (const Flaw &F : checkBitcode(Twin->Bitcode))
        Flaws.push_back({F.Detail + " That is in the ILDB part."});
  addFlaws(Flaws, Last ? &Last->module() : Parsed.get());
  if (!Parsed)
    return;
  checkModule(*Parsed, Form::Written);
  validateParts(C, *Parsed, Found);
}

bool Validator::checkContainer(StringRef Bytes) {
  Expected<Container> C = Container::read(Bytes);
  if (!C) {
    Found.add(Rule::ContainerContentInvalid, {},
              "It cannot be read: " + toString(C.takeError()) + ".");
    return true;
  }
  if (const ContainerPart *Code = C->find("DXIL"))
    checkProgram(*C, *Code);
  else if (C->find("SHEX") || C->find("SHDR"))
    return false;
  else if (const ContainerPart *Root = C->find("RTS0"))
    validateRootSignature(Root->Data, nullptr, Found);
  else
    Found.add(Rule::ContainerPartMissing, {}, "It is DXIL.");

  Hash = checkHash(Bytes.take_front(C->Header.FileSize));
  if (Hash == api::HashState::Wrong)
    Found.add(Rule::ContainerContentInvalid, {},
              "The hash in its header is not that of its bytes, so it was "
              "changed after it was validated.");
  return true;
}

void Validator::checkText() {
  checkModule(Last->module(), Form::BeforeWriter);
  Found.Unchecked.insert("There is no container, so no parts and no bitcode "
                         "were checked.");
}

StringRef Validator::earliestPass(size_t Index) const {
  const Finding &F = Found.Errors[Index];
  if (OfWriter.contains(Index) || F.Broken == Rule::SmProgramVersion)
    return "dxil-embed";
  if (isOfContainer(F.Broken))
    return "dxil-globals";
  return F.About.Node || !F.About.Value ? "dxil-translate-metadata" : "";
}

api::ValidateReply Validator::reply() const {
  api::ValidateReply Reply{{.Valid = Found.Errors.empty(), .Hash = Hash}};
  if (!Found.Unchecked.empty())
    Reply.Validation.Unchecked.emplace(Found.Unchecked.begin(),
                                       Found.Unchecked.end());
  std::optional<Placer> Places;
  if (Last && !Found.Errors.empty())
    Places.emplace(Parsed.get(), *Last, H);
  for (const auto &[Index, F] : enumerate(Found.Errors)) {
    api::ValidationError &Added =
        Reply.Validation.Errors.emplace_back(describe(F));
    Reply.Leads.push_back(
        {.Trait = api::nonEmpty(Places ? Places->place(F, Added) : ""),
         .Since = api::nonEmpty(earliestPass(Index))});
  }
  return Reply;
}

static Expected<api::ValidateReply> run(const api::Empty &, Host &H) {
  const std::optional<std::string> Bytes = H.readFile("container");
  std::unique_ptr<Snapshot> Last;
  if (Error E = Snapshot::load(H, "step").moveInto(Last)) {
    if (!Bytes)
      return std::move(E);
    consumeError(std::move(E));
  }
  Validator Checks(Last.get(), H);
  if (!Bytes)
    Checks.checkText();
  else if (!Checks.checkContainer(*Bytes))
    return api::ValidateReply();
  return Checks.reply();
}

static const RegisterCommand<api::ValidateCommand, run> Registration;
