#include "pipeline/ModuleText.h"
#include "TestHost.h"
#include "frontend/Frontend.h"
#include "llvm/Analysis/LazyCallGraph.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/ScopedPrinter.h"
#include "llvm/Support/SourceMgr.h"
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
  auto Parts = [](const Edit &E) {
    return std::tuple(E.At, E.Remove, join(E.Insert, ","));
  };
  ASSERT_EQ(Edits.size(), 2U);
  EXPECT_EQ(Parts(Edits[0]), Parts({1, 1, {"x"}}));
  EXPECT_EQ(Parts(Edits[1]), Parts({4, 0, {"e"}}));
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

static std::unique_ptr<Module> parse(StringRef IR, LLVMContext &Context) {
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseAssemblyString(IR, Problem, Context);
  EXPECT_TRUE(M) << Problem.getMessage().str();
  return M;
}

/// Each change must show, though nothing says that it was made.
static void expectToFollow(const Module &M,
                           ArrayRef<std::function<void()>> Changes) {
  ModuleText Text;
  std::vector<std::string> Lines = applyEdits({}, Text.update(M).Edits);
  EXPECT_EQ(join(Lines, "\n") + "\n", to_string(M));
  for (auto [Index, Change] : enumerate(Changes)) {
    Change();
    std::vector<Edit> Edits = Text.update(M).Edits;
    EXPECT_FALSE(Edits.empty()) << "change " << Index;
    Lines = applyEdits(std::move(Lines), Edits);
    EXPECT_EQ(join(Lines, "\n") + "\n", to_string(M)) << "change " << Index;
  }
}

TEST(ModuleText, SeesWhatAPassChangesInPlace) {
  LLVMContext Context;
  std::unique_ptr<Module> M = parse(R"(
    %S = type { i32 }
    @g = global %S zeroinitializer
    define void @f(<2 x float> %v, i32 %n) {
      %sum = fadd fast <2 x float> %v, %v
      %mix = shufflevector <2 x float> %v, <2 x float> %v, <2 x i32> <i32 0, i32 1>
      %old = atomicrmw add ptr @g, i32 1 monotonic
      %swap = cmpxchg ptr @g, i32 0, i32 %n monotonic monotonic
      fence acquire
      switch i32 %n, label %end [ i32 1, label %end ]
    end:
      ret void
    }
    !list = !{!0}
    !0 = distinct !{!"one"})",
                                    Context);
  ASSERT_TRUE(M);
  Function &F = *M->getFunction("f");
  auto At = [&](int Index) { return &*std::next(inst_begin(F), Index); };
  auto Swap = [&]() -> auto & { return *cast<AtomicCmpXchgInst>(At(3)); };
  const std::function<void()> Changes[] = {
      [&] { At(0)->setHasNoNaNs(false); },
      [&] { At(0)->setName("total"); },
      [&] { cast<ShuffleVectorInst>(At(1))->setShuffleMask({1, 0}); },
      [&] { cast<AtomicRMWInst>(At(2))->setOperation(AtomicRMWInst::Sub); },
      [&] { Swap().setSuccessOrdering(AtomicOrdering::AcquireRelease); },
      [&] { Swap().setFailureOrdering(AtomicOrdering::Acquire); },
      [&] { Swap().setWeak(true); },
      [&] { Swap().setAlignment(Align(8)); },
      [&] { cast<FenceInst>(At(4))->setOrdering(AtomicOrdering::Release); },
      [&] { cast<FenceInst>(At(4))->setSyncScopeID(SyncScope::SingleThread); },
      [&] { M->getNamedGlobal("g")->setAlignment(Align(1)); },
      [&] { M->getNamedGlobal("g")->setExternallyInitialized(true); },
      [&] {
        cast<SwitchInst>(At(5))->case_begin()->setValue(
            ConstantInt::get(Type::getInt32Ty(Context), 2));
      },
      [&] { F.getArg(1)->setName("count"); },
      [&] { F.setSection("code"); },
      [&] { StructType::getTypeByName(Context, "S")->setName("T"); },
      [&] {
        M->getNamedMetadata("list")->getOperand(0)->replaceOperandWith(
            0, MDString::get(Context, "two"));
      },
      [&] { M->setDataLayout("e-p:32:32"); }};
  expectToFollow(*M, Changes);
}

TEST(ModuleText, SeesWhatChangesAroundAnUnchangedBody) {
  LLVMContext Context;
  std::unique_ptr<Module> M = parse(R"(
    source_filename = "a \22b\22.hlsl"
    target triple = "dxil-pc-shadermodel6.6-library"
    %Inner = type { i32 }
    %Outer = type { %Inner, float }
    %Element = type { half }
    @g = global [2 x i32] zeroinitializer
    @h = global [2 x i32] zeroinitializer
    declare void @callee(target("dx.RawBuffer", %Element, 0, 0))
    define void @first() {
      ret void
    }
    define void @kept(i1 %c) nounwind {
      %local = alloca %Outer
      store i32 1, ptr getelementptr (i8, ptr @g, i32 4), !note !0
      call void @callee(target("dx.RawBuffer", %Element, 0, 0) poison) cold
      br i1 %c, label %left, label %right
    left:
      br label %end
    right:
      br label %end
    end:
      ret void
    }
    !0 = !{i32 0})",
                                    Context);
  ASSERT_TRUE(M);
  Function &First = *M->getFunction("first"), &Kept = *M->getFunction("kept");
  auto Rename = [&](StringRef Type, StringRef Name) {
    StructType::getTypeByName(Context, Type)->setName(Name);
  };
  const std::function<void()> Changes[] = {
      [&] { M->getNamedGlobal("g")->setName("renamed"); },
      [&] {
        M->getNamedGlobal("renamed")->replaceAllUsesWith(
            M->getNamedGlobal("h"));
        M->getNamedGlobal("renamed")->eraseFromParent();
      },
      [&] { M->getFunction("callee")->setName("needs quotes"); },
      [&] { Rename("Outer", "Whole"); }, [&] { Rename("Inner", "Part"); },
      [&] { Rename("Element", "Item"); },
      // These two take the numbers that the kept function had.
      [&] { First.addFnAttr(Attribute::NoInline); },
      [&] {
        First.front().front().setMetadata("note", MDNode::get(Context, {}));
      },
      [&] { Kept.setLinkage(GlobalValue::InternalLinkage); },
      [&] { Kept.setName("held"); },
      [&] { Kept.addParamAttr(0, Attribute::NoUndef); },
      [&] { Kept.back().reverseUseList(); },
      [&] { Kept.setMetadata("note", MDNode::getDistinct(Context, {})); },
      [&] { First.eraseFromParent(); }};
  expectToFollow(*M, Changes);
}

TEST(ModuleText, FollowsAModuleUntilItIsEmpty) {
  LLVMContext Context;
  std::unique_ptr<Module> M = parse(R"(
    @g = global i32 0
    declare void @declared() nounwind
    define void @defined() {
      ret void
    }
    !list = !{!0}
    !0 = !{})",
                                    Context);
  ASSERT_TRUE(M);
  const std::function<void()> Changes[] = {
      [&] { M->getFunction("defined")->eraseFromParent(); },
      [&] { M->getFunction("declared")->eraseFromParent(); },
      [&] { M->getNamedGlobal("g")->eraseFromParent(); },
      [&] { M->getNamedMetadata("list")->eraseFromParent(); }};
  expectToFollow(*M, Changes);
}

TEST(ModuleText, IsWhatLLVMPrintsOfRarerModules) {
  std::string ManyGlobals;
  for (int Index : seq(300))
    ManyGlobals += "@v" + std::to_string(Index) + " = global i8 0\n";
  const StringRef Extras[] = {
      "",
      "@other = alias i32, ptr @g",
      "@chosen = ifunc void (), ptr @f",
      R"(module asm "nop")",
      "$group = comdat any\n@member = global i8 0, comdat($group)",
      "%0 = type { i8 }\n@typed = global %0 zeroinitializer",
      "@0 = global i8 0",
      R"(@marked = global i8 0 "key"="value")",
      "@noted = global i8 0, !note !0\n!0 = !{ptr @g}",
      "declare !note !0 void @d()\n!0 = !{!1}\n!1 = !{}",
      "!list = !{!DIExpression(), !0}\n!0 = !{!DIExpression(DW_OP_deref)}",
      "%Hidden = type opaque\n@hidden = external global %Hidden",
      ManyGlobals};
  for (StringRef Extra : Extras) {
    SCOPED_TRACE(Extra.take_front(60).str());
    LLVMContext Context;
    std::unique_ptr<Module> M = parse(Extra.str() + R"(
      @g = global i32 0
      define ptr @f() {
        ret ptr @g
      })",
                                      Context);
    ASSERT_TRUE(M);
    expectToFollow(*M, {[&] { M->getNamedGlobal("g")->setName("h"); }});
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
