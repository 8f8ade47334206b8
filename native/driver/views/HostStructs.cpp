// The command "hostStructs": Clang lays out the structs of a piece of C++.
//
// The engine has no target but DirectX. With wider pointers and Microsoft's
// bit-fields, its rules are those of 64-bit Windows.

#include "api/HostStructsCommand.h"
#include "driver/views/HostTypes.h"
#include "frontend/Types.h"
#include "input/Language.h"
#include "inspect/cbuffers/Describe.h"
#include "inspect/cbuffers/Names.h"
#include "support/Command.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"

using namespace clang;
using namespace dxstep;

static constexpr char SourceName[] = "host.h";

namespace {
class ErrorCollector : public DiagnosticConsumer {
public:
  ErrorCollector(CompilerInstance &Compiler, api::HostStructs &Found)
      : Compiler(Compiler), Found(Found) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override {
    // A member's default value has no bearing on the layout.
    if (Level < DiagnosticsEngine::Error ||
        (Compiler.hasSema() &&
         Compiler.getSema().currentEvaluationContext().Context ==
             Sema::ExpressionEvaluationContext::PotentiallyEvaluatedIfUsed))
      return;
    SmallString<128> Message;
    Info.FormatDiagnostic(Message);
    api::HostError &Error = Found.Errors.emplace_back();
    Error.Message = Message.str();
    Error.File = SourceName;
    if (!Info.hasSourceManager())
      return;
    const PresumedLoc Place =
        Info.getSourceManager().getPresumedLoc(Info.getLocation());
    if (Place.isValid() &&
        StringRef(Place.getFilename()).ends_with(SourceName)) {
      Error.Line = Place.getLine();
      Error.Column = Place.getColumn();
    } else {
      Error.Message = "a brace or a semicolon is missing, or is one too many";
    }
  }

private:
  CompilerInstance &Compiler;
  api::HostStructs &Found;
};

class StructFinder : public ASTConsumer {
public:
  explicit StructFinder(api::HostStructs &Found) : Found(Found) {}

  void HandleTranslationUnit(ASTContext &AST) override {
    TypeDescriber Types(AST, /*IsPlaced=*/true);
    for (const Decl *D : AST.getTranslationUnitDecl()->decls())
      if (const auto *Space = dyn_cast<NamespaceDecl>(D);
          Space && Space->getName() == "host" && Found.Errors.empty())
        visit(*Space, Types);
  }

private:
  void visit(const DeclContext &Scope, TypeDescriber &Types) {
    for (const Decl *D : Scope.decls()) {
      const auto *Record = dyn_cast<CXXRecordDecl>(D);
      if (isa<NamespaceDecl, LinkageSpecDecl>(D))
        visit(*cast<DeclContext>(D), Types);
      if (!Record || !Record->isThisDeclarationADefinition() ||
          Record->isDependentType() || Record->isInvalidDecl())
        continue;
      visit(*Record, Types);
      const NamedDecl *Named = Record->getTypedefNameForAnonDecl();
      const StringRef Name = (Named ? Named : Record)->getName();
      std::optional<api::DeclaredType> Type = Types.describeType(
          Record->getASTContext().getCanonicalTagType(Record));
      if (!Type || Name.empty())
        continue;
      api::CBufferMember Entry{
          describeValue(placeType(*Type), Packing::Natural),
          Types.locate(Record->getLocation())};
      Entry.Type = Entry.Name = Name;
      Found.Structs.push_back(std::move(Entry));
    }
  }

  api::HostStructs &Found;
};

struct SkipIncludes : PPCallbacks {
  bool FileNotFound(StringRef) override { return true; }
};

class LayOutAction : public ASTFrontendAction {
public:
  explicit LayOutAction(api::HostStructs &Found) : Found(Found) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Compiler.getTarget().PointerWidth = Compiler.getTarget().PointerAlign = 64;
    Compiler.getPreprocessor().addPPCallbacks(std::make_unique<SkipIncludes>());
    return std::make_unique<StructFinder>(Found);
  }

  api::HostStructs &Found;
};
} // namespace

static llvm::Expected<api::HostStructs> hostStructs(const api::Empty &,
                                                    Host &H) {
  auto Files = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  Files->addFile("/types.cpp", 0, llvm::MemoryBuffer::getMemBuffer(HostTypes));
  Files->addFile(Twine("/") + SourceName, 0,
                 llvm::MemoryBuffer::getMemBufferCopy(
                     cleanText(H.readFile(SourceName).value_or(""))));

  api::HostStructs Found;
  CompilerInstance Compiler;
  ErrorCollector Errors(Compiler, Found);
  Compiler.setVirtualFileSystem(Files);
  Compiler.createDiagnostics(&Errors, /*ShouldOwnClient=*/false);
  CompilerInvocation::CreateFromArgs(
      Compiler.getInvocation(),
      {"-triple", "dxil-pc-shadermodel6.6-library", "-std=c++20",
       "-fms-extensions", "-fms-layout-compatibility=microsoft",
       "-fno-spell-checking", "-D_WIN32", "-D_WIN64", "-x", "c++",
       "/types.cpp"},
      Compiler.getDiagnostics());
  Compiler.getDiagnostics().setIgnoreAllWarnings(true);
  // Keeps Clang from printing its count of errors.
  Compiler.getDiagnosticOpts().ShowCarets = false;
  // Their reader is left out of the build.
  Compiler.getLangOpts().Modules = Compiler.getLangOpts().CPlusPlusModules =
      false;
  Compiler.getFrontendOpts().SkipFunctionBodies = true;
  LayOutAction Action(Found);
  Compiler.ExecuteAction(Action);
  return Found;
}

static const RegisterCommand<api::HostStructsCommand, hostStructs> Registration;
