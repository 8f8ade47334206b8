// Puts rows of the table into a run.

#include "extensions/Extensions.h"
#include "extensions/Table.h"
#include "extensions/defects/Detection.h"
#include "support/Observer.h"
#include "clang/AST/ASTConsumer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Pass.h"

using namespace llvm;

namespace dxstep {

namespace {

class RowPass : public ModulePass {
public:
  static inline char ID = 0;

  RowPass(const Extension &Row, Findings &Found)
      : ModulePass(ID), Row(Row), Found(Found) {}

  StringRef getPassName() const override { return Row.Name; }

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    if (Row.After == Analyses::Keep)
      Usage.setPreservesAll();
  }

  bool runOnModule(Module &M) override {
    Row.Run(M, Found);
    return true;
  }

private:
  const Extension &Row;
  Findings &Found;
};

class RowHooks : public Hooks {
public:
  explicit RowHooks(ArrayRef<Extension> Rows) : Rows(Rows) {
    for (const Extension &Row : Rows)
      if (Row.InClang)
        Members.push_back(Row.InClang(Found));
  }

  void add(std::unique_ptr<Hooks> Member) {
    Members.push_back(std::move(Member));
  }

  void adjustArguments(std::vector<std::string> &Args) override {
    for (auto &Member : Members)
      Member->adjustArguments(Args);
  }

  void adjustCompiler(clang::CompilerInstance &Compiler) override {
    for (auto &Member : Members)
      Member->adjustCompiler(Compiler);
  }

  std::vector<std::unique_ptr<clang::ASTConsumer>>
  createConsumers(clang::CompilerInstance &Compiler) override {
    std::vector<std::unique_ptr<clang::ASTConsumer>> All;
    for (auto &Member : Members)
      for (auto &Consumer : Member->createConsumers(Compiler))
        All.push_back(std::move(Consumer));
    return All;
  }

  void rewriteTokens(SourcePart &Part) override {
    Found.FromHLSL = true;
    for (auto &Member : Members)
      Member->rewriteTokens(Part);
  }

  void beforeCodeGen(LLVMContext &Context) override {
    for (auto &Member : Members)
      Member->beforeCodeGen(Context);
  }

  bool filterDiagnostic(Diagnostic &D) override {
    return all_of(Members,
                  [&](auto &Member) { return Member->filterDiagnostic(D); });
  }

  void afterFrontend(Module &M, Observer &Watcher) override {
    for (const Extension &Row : Rows) {
      if (Row.Where.At != Position::BeforeOptimizer || !applies(Row, M))
        continue;
      Watcher.beginStep(stepOf(Row, Stage::Frontend, M));
      if (Row.Run)
        Row.Run(M, Found);
      Watcher.endStep(M);
    }
  }

  void adjustBackend(std::vector<BackendPass> &Passes, Module &M) override {
    // With --passes, a pass of LLVM's may be missing, or come twice.
    StringSet<> Seen;
    for (BackendPass &Stock : std::exchange(Passes, {})) {
      const std::string Anchor = Stock.Info.Pass;
      const bool IsFirst = Seen.insert(Anchor).second;
      auto AddRows = [&](Position::Side At) {
        for (const Extension &Row : Rows)
          if (IsFirst && Row.Where.At == At &&
              is_contained(Row.Where.Anchors, Anchor) && applies(Row, M))
            Passes.push_back({stepOf(Row, Stage::Backend, M),
                              Row.CreatePass
                                  ? Row.CreatePass()
                                  : std::make_unique<RowPass>(Row, Found)});
      };
      AddRows(Position::Before);
      Passes.push_back(std::move(Stock));
      AddRows(Position::After);
    }
  }

  void beforeBackendPass(StringRef Pass, Module &M) override {
    for (auto &Member : Members)
      Member->beforeBackendPass(Pass, M);
  }

private:
  bool applies(const Extension &Row, Module &M) {
    return !Row.When || Row.When(M, Found);
  }

  Step stepOf(const Extension &Row, Stage In, Module &M) {
    return {.Pass = Row.Name.str(),
            .In = In,
            .From = Origin::Dxstep,
            .Description = Row.Description.str(),
            .Note = Row.Note ? Row.Note(M, Found) : ""};
  }

  SmallVector<Extension, 0> Rows;
  Findings Found;
  std::vector<std::unique_ptr<Hooks>> Members;
};

} // namespace

std::unique_ptr<Hooks> createExtensions(ArrayRef<Extension> Rows) {
  return std::make_unique<RowHooks>(Rows);
}

std::unique_ptr<Hooks> createExtensions() {
  return createExtensions(allExtensions());
}

std::unique_ptr<Hooks> createRunHooks(bool Extended, Host &H) {
  if (!Extended)
    return defects::watchStockRun(H);
  auto All = std::make_unique<RowHooks>(allExtensions());
  All->add(defects::watchExtendedRun(H));
  return All;
}

} // namespace dxstep
