#include "pipeline/ModuleText.h"
#include "TestHost.h"
#include "frontend/Frontend.h"
#include "llvm/Analysis/LazyCallGraph.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/ScopedPrinter.h"
#include "gtest/gtest.h"
#include <random>

using namespace llvm;
using namespace dxstep;

static std::vector<std::string> applyEdits(std::vector<std::string> Lines,
                                           ArrayRef<Edit> Edits) {
  for (const Edit &E : reverse(Edits)) {
    auto At =
        Lines.erase(Lines.begin() + E.At, Lines.begin() + E.At + E.Remove);
    std::vector<std::string> Added(E.Insert.begin(), E.Insert.end());
    Lines.insert(At, Added.begin(), Added.end());
  }
  return Lines;
}

TEST(LineDiff, KeepsWhatStays) {
  std::vector<Edit> Edits =
      diffLines(splitLines("a\nb\nc\nd\n"), splitLines("a\nx\nc\nd\ne\n"));
  EXPECT_EQ(to_string(json::Value(Edits)),
            R"([{"at":1,"insert":["x"],"remove":1},)"
            R"({"at":4,"insert":["e"],"remove":0}])");
}

TEST(LineDiff, TurnsAnyTextIntoAnyOther) {
  std::mt19937 Random(1);
  auto MakeLines = [&] {
    std::vector<std::string> Lines(Random() % 30);
    for (std::string &Line : Lines)
      Line = std::to_string(Random() % 20);
    return Lines;
  };
  for (int Round = 0; Round < 500; ++Round) {
    std::vector<std::string> Before = MakeLines(), After = MakeLines();
    EXPECT_EQ(applyEdits(Before, diffLines(to_vector_of<HashedLine>(Before),
                                           to_vector_of<HashedLine>(After))),
              After);
  }
}

TEST(ModuleText, IsWhatLLVMPrintsAfterEveryPass) {
  TestHost H;
  H.Files["a.hlsl"] = R"(
    struct Item { float3 Place; uint Count; };
    StructuredBuffer<Item> Items;
    RWBuffer<float> Out;
    cbuffer Settings { float Weights[4]; uint Size; };
    float weigh(Item I) {
      float Sum = 0;
      [unroll] for (int K = 0; K < 4; ++K) Sum += Weights[K] * I.Place.x;
      return Sum;
    }
    export void first(uint N) {
      [loop] for (uint K = 0; K < N; ++K) Out[K] = weigh(Items[K]);
    }
    export void again(uint N) {
      for (uint K = 0; K < N; ++K) Out[K] = sin(weigh(Items[K]));
    }
    export void second(uint N) {
      Item Local[2] = {Items[0], Items[N]};
      [branch] if (N > Size) Out[N] = length(Local[N & 1].Place);
    })";
  Options Opts{.File = "a.hlsl", .DriverArgs = {"-Tlib_6_6"}};
  Hooks Stock;
  LLVMContext Context;
  auto Clang = Frontend::create(Opts, H, Stock, [](const Diagnostic &) {});
  std::unique_ptr<Module> M = Clang->generateIR(Context);
  ASSERT_TRUE(M);

  ModuleText Text;
  std::vector<std::string> Lines = applyEdits({}, Text.update(*M).Edits);
  unsigned Changes = 0;
  auto Check = [&](StringRef Pass, const Any &IR, const PreservedAnalyses &PA) {
    SmallVector<const Function *> Scope;
    if (const auto *F = any_cast<const Function *>(&IR))
      Scope.push_back(*F);
    else if (const auto *C = any_cast<const LazyCallGraph::SCC *>(&IR))
      for (const LazyCallGraph::Node &N : **C)
        Scope.push_back(&N.getFunction());
    std::vector<Edit> Edits =
        Text.update(*M, Scope, !PA.areAllPreserved()).Edits;
    Changes += !Edits.empty();
    Lines = applyEdits(std::move(Lines), Edits);
    ASSERT_EQ(join(Lines, "\n") + "\n", to_string(*M)) << Pass.str();
  };
  Clang->optimize(*M, [&](PassBuilder &Builder) {
    Builder.getPassInstrumentationCallbacks()->registerAfterPassCallback(Check);
  });
  EXPECT_GT(Changes, 20U);
}
