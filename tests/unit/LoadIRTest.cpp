// What only a caller of loadIR() sees: bitcode, its modes, and tracked lines.

#include "upgrade/LoadIR.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/ScopedPrinter.h"
#include "llvm/Support/SourceMgr.h"
#include <gtest/gtest.h>

using namespace llvm;
using namespace dxstep;

static constexpr StringLiteral Older = R"(
target triple = "dxil-pc-shadermodel6.6-compute"
define float @f(i32 %i) {
  %h = call target("dx.TypedBuffer", float, 1, 0, 0)
      @llvm.dx.resource.handlefrombinding.t(i32 0, i32 4, i32 -1, i32 %i, i1 1)
  %v = call float @llvm.dx.typedBufferLoad.t(
      target("dx.TypedBuffer", float, 1, 0, 0) %h, i32 0)
  ret float %v
}
declare target("dx.TypedBuffer", float, 1, 0, 0)
    @llvm.dx.resource.handlefrombinding.t(i32, i32, i32, i32, i1)
declare float @llvm.dx.typedBufferLoad.t(
    target("dx.TypedBuffer", float, 1, 0, 0), i32)
)";

static Expected<LoadedIR> load(StringRef Bytes, LLVMContext &Context,
                               const LoadOptions &Options = {}) {
  return loadIR(MemoryBufferRef(Bytes, "input"), Context, Options);
}

static std::string olderBitcode() {
  LLVMContext Context;
  SMDiagnostic Problem;
  std::string Bitcode;
  raw_string_ostream OS(Bitcode);
  WriteBitcodeToFile(*parseAssemblyString(Older, Problem, Context), OS);
  return Bitcode;
}

TEST(LoadIR, UpgradesBitcodeAsItDoesText) {
  LLVMContext Context;
  LoadedIR Binary = cantFail(load(olderBitcode(), Context));
  LoadedIR Text = cantFail(load(Older, Context));
  EXPECT_NE(Binary.UpgradeNote, "");
  EXPECT_EQ(Binary.UpgradeNote, Text.UpgradeNote);
  EXPECT_EQ(to_string(*Binary.M->getFunction("f")),
            to_string(*Text.M->getFunction("f")));
}

TEST(LoadIR, RefusesTruncatedBitcode) {
  LLVMContext Context;
  std::string Message =
      toString(load(olderBitcode().substr(0, 200), Context).takeError());
  EXPECT_NE(Message.find("cannot read the bitcode"), std::string::npos);
}

TEST(LoadIR, LinesSurviveTheUpgrade) {
  LLVMContext Context;
  LoadedIR Loaded = cantFail(load(Older, Context, {.TrackLines = true}));
  std::vector<unsigned> Lines;
  for (const Instruction &I : instructions(Loaded.M->getFunction("f")))
    Lines.push_back(I.getDebugLoc().getLine());
  EXPECT_EQ(Lines, (std::vector<unsigned>{4, 4, 6, 6, 8}));
}

TEST(LoadIR, IfInvalidLeavesWhatVerifies) {
  constexpr StringLiteral Unknown = R"(
    declare i1 @llvm.dx.check.access.fully.mapped(i32)
  )";
  LLVMContext Context;
  LoadOptions IfInvalid{.Upgrade = UpgradeMode::IfInvalid};
  EXPECT_EQ(cantFail(load(Unknown, Context, IfInvalid)).UpgradeNote, "");
  EXPECT_NE(cantFail(load(Unknown, Context)).UpgradeNote, "");
  EXPECT_NE(cantFail(load(Older, Context, IfInvalid)).UpgradeNote, "");
}
