// Parses a step's text, and finds each value's line in it and in the source.

#include "inspect/Snapshot.h"
#include "frontend/FileSystem.h"
#include "inspect/UnreadableText.h"
#include "upgrade/DXCText.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/AsmParser/AsmParserContext.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/AsmParser/SlotMapping.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace dxstep;

api::SourcePoint dxstep::describePlace(const SourceLine &Place) {
  return {{.File = Place.File, .Line = Place.Line}, Place.Column};
}

static SourceMgr manage(StringRef Text) {
  SourceMgr Buffers;
  Buffers.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Text), SMLoc());
  return Buffers;
}

/// DXC aligns i8 to 32 bits, which today's LLVM refuses.
static std::optional<std::string> mendLayout(StringRef, StringRef Layout) {
  auto [Before, After] = Layout.split("-i8:32");
  if (Before.size() == Layout.size())
    return std::nullopt;
  return (Before + "-i8:8" + After).str();
}

/// parseAssembly() would run the verifier on a module with debug information,
/// and then strip that or abort.
static Error parseUnverified(StringRef Text, Module &M, SlotMapping *Slots,
                             AsmParserContext *Places) {
  SourceMgr Buffers = manage(Text);
  SMDiagnostic Problem;
  LLParser Parser(Text, Buffers, Problem, &M, /*Index=*/nullptr, M.getContext(),
                  Slots, Places);
  if (!Parser.Run(/*UpgradeDebugInfo=*/false, mendLayout))
    return Error::success();
  return make_error<UnreadableText>(Problem.getLineNo(), Problem.getMessage());
}

Error Snapshot::parse(StringRef Name) {
  if (isDXCText(Text)) {
    Text = respellDXCText(Text);
    // A dump of one function may refer to what the log has not shown yet.
    allowIncompleteIR(true);
  }
  M = std::make_unique<Module>(Name, Context);
  SlotMapping Slots;
  AsmParserContext Places;
  if (Error E = parseUnverified(Text, *M, &Slots, &Places))
    return E;

  for (const Function &F : *M) {
    if (F.isDeclaration())
      continue;
    if (std::optional<FileLocRange> Range = Places.getFunctionLocation(&F)) {
      IRLines[&F] = Range->Start.Line + 1;
      LastLines[&F] = Range->End.Line + 1;
    }
    for (const Instruction &I : instructions(F))
      if (auto Range = Places.getInstructionOrArgumentLocation(&I))
        IRLines[&I] = Range->Start.Line + 1;
  }
  findTopLevelLines(Slots);
  return Error::success();
}

/// The first global or function that the lexer names.
static const void *readGlobal(LLLexer &Lexer, const Module &M,
                              const SlotMapping &Slots) {
  for (;;) {
    switch (Lexer.Lex()) {
    case lltok::GlobalVar:
      return M.getNamedValue(Lexer.getStrVal());
    case lltok::GlobalID:
      return Slots.GlobalValues.get(Lexer.getUIntVal());
    case lltok::Eof:
    case lltok::Error:
      return nullptr;
    default:
      break;
    }
  }
}

static const void *readMetadata(LLLexer &Lexer, const Module &M,
                                const SlotMapping &Slots) {
  if (Lexer.Lex() == lltok::MetadataVar)
    return M.getNamedMetadata(Lexer.getStrVal());
  if (Lexer.Lex() != lltok::APSInt)
    return nullptr;
  auto Node = Slots.MetadataNodes.find(Lexer.getAPSIntVal().getLimitedValue());
  return Node == Slots.MetadataNodes.end() ? nullptr : Node->second.get();
}

/// The parser records no place for globals, declarations and metadata. The
/// printer starts a line with each, so only those lines are lexed again.
void Snapshot::findTopLevelLines(const SlotMapping &Slots) {
  SourceMgr Buffers = manage(Text);
  SMDiagnostic Unused;
  unsigned Line = 1;
  for (StringRef Rest = Text; !Rest.empty();
       Rest = Rest.split('\n').second, ++Line) {
    bool IsMetadata = Rest.starts_with('!');
    if (!IsMetadata && !Rest.starts_with('@') && !Rest.starts_with("declare "))
      continue;
    LLLexer Lexer(Rest, Buffers, Unused, Context);
    if (const void *Entity = IsMetadata ? readMetadata(Lexer, *M, Slots)
                                        : readGlobal(Lexer, *M, Slots))
      IRLines.try_emplace(Entity, Line);
  }
}

static std::vector<SourceFrame> findUserFrames(const DILocation *Frame) {
  std::vector<SourceFrame> Frames;
  for (; Frame; Frame = Frame->getInlinedAt()) {
    StringRef File = Frame->getFilename();
    if (Frame->getLine() == 0 ||
        File.starts_with((ResourceDirectory + "/").str()))
      continue;
    Frames.push_back({Frame->getScope()->getSubprogram()->getName().str(),
                      {sys::path::remove_leading_dotslash(File).str(),
                       Frame->getLine(), Frame->getColumn()}});
  }
  return Frames;
}

namespace {
/// An instruction, with what it shares with its twin in another context.
struct Shaped {
  const Instruction *I;
  hash_code Shape;
};
} // namespace

static std::vector<Shaped> listShapes(const Function &F) {
  std::vector<Shaped> Shapes;
  for (const Instruction &I : instructions(F)) {
    const auto *Call = dyn_cast<CallBase>(&I);
    StringRef Callee = Call ? Call->getCalledOperand()->getName() : "";
    // The digits that make a name unique depend on every name before it.
    Shapes.push_back({&I, hash_combine(I.getOpcode(), I.getType()->getTypeID(),
                                       I.getNumOperands(), Callee,
                                       I.getName().rtrim("0123456789"))});
  }
  return Shapes;
}

/// Drops the fewest instructions from the fronts that make them alike. Returns
/// false, and drops none, if no match is near.
static bool align(ArrayRef<Shaped> &Left, ArrayRef<Shaped> &Right) {
  constexpr size_t Window = 32;
  for (size_t Dropped = 0; Dropped <= Window; ++Dropped) {
    for (size_t L = 0; L <= Dropped && L < Left.size(); ++L) {
      size_t R = Dropped - L;
      if (R < Right.size() && Left[L].Shape == Right[R].Shape) {
        Left = Left.drop_front(L);
        Right = Right.drop_front(R);
        return true;
      }
    }
  }
  return false;
}

void Snapshot::takeSources(const Function &Plain, const Function &Twin) {
  std::vector<Shaped> Ours = listShapes(Plain);
  std::vector<Shaped> Theirs = listShapes(Twin);
  for (ArrayRef<Shaped> Left = Ours, Right = Theirs;
       !Left.empty() && !Right.empty();
       Left = Left.drop_front(), Right = Right.drop_front())
    if (align(Left, Right))
      Sources[Left.front().I] =
          findUserFrames(Right.front().I->getDebugLoc().get());
}

Expected<std::unique_ptr<Snapshot>> Snapshot::load(Host &H, StringRef Name) {
  std::optional<std::string> Text = H.readFile((Name + ".ll").str());
  if (!Text)
    return createStringError("the request has no file " + Name + ".ll");
  auto Result = std::make_unique<Snapshot>();
  Result->Text = std::move(*Text);
  if (Error E = Result->parse(Name))
    return std::move(E);

  std::optional<std::string> Located = H.readFile((Name + ".located.ll").str());
  if (!Located)
    return std::move(Result);
  LLVMContext TwinContext;
  Module Twin(Name, TwinContext);
  // Without source lines the other facts still hold.
  if (errorToBool(parseUnverified(*Located, Twin, nullptr, nullptr)))
    return std::move(Result);

  // Functions without a name are told apart by their order.
  auto Unnamed =
      make_filter_range(Twin, [](const Function &F) { return !F.hasName(); });
  auto NextUnnamed = Unnamed.begin();
  for (const Function &F : Result->module()) {
    const Function *Other = Twin.getFunction(F.getName());
    if (!F.hasName() && NextUnnamed != Unnamed.end())
      Other = &*NextUnnamed++;
    if (Other)
      Result->takeSources(F, *Other);
  }
  return std::move(Result);
}

ArrayRef<SourceFrame> Snapshot::frames(const Instruction &I) const {
  auto Found = Sources.find(&I);
  if (Found == Sources.end())
    return {};
  return Found->second;
}

std::optional<SourceLine> Snapshot::source(const Instruction &I) const {
  ArrayRef<SourceFrame> Frames = frames(I);
  if (Frames.empty())
    return std::nullopt;
  return Frames.front().Place;
}
