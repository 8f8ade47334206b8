#include "TestHost.h"
#include "driver/ResolveOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace dxstep;

static Expected<Options> resolve(StringRef Source,
                                 const std::vector<std::string> &Args = {}) {
  TestHost H;
  H.Files = {{"dir/a", Source.str()},
             {"dir/body.h", "[numthreads(N, 1, 1)] void Included() {}"}};
  return resolveOptions("dir/a", Args, H);
}

static std::string driverArgs(StringRef Source,
                              const std::vector<std::string> &Args = {}) {
  return join(cantFail(resolve(Source, Args)).DriverArgs, " ");
}

TEST(Language, IsToldByContent) {
  EXPECT_EQ(detectLanguage("; c\n\ndefine void @f()"), Language::IR);
  EXPECT_EQ(detectLanguage("\xEF\xBB\xBFtarget triple = \"\""), Language::IR);
  EXPECT_EQ(detectLanguage("/* c */ %T = type {}"), Language::IR);
  EXPECT_EQ(detectLanguage("#define define 1"), Language::HLSL);
  EXPECT_EQ(detectLanguage("target_t f();"), Language::HLSL);
  EXPECT_EQ(detectLanguage(""), Language::HLSL);
  EXPECT_EQ(detectLanguage("BC\xC0\xDE...."), Language::Bitcode);
  EXPECT_EQ(detectLanguage("DXBC...."), Language::Container);
}

TEST(Options, ComeFromTheSource) {
  EXPECT_EQ(driverArgs("[numthreads(1,1,1)] void CS() {}"), "-T cs_6_6 -E CS");
  EXPECT_EQ(driverArgs("float4 main(float4 p : SV_Position) : sv_target0 {}"),
            "-T ps_6_6 -E main");
  EXPECT_EQ(driverArgs("struct O { float4 p : SV_POSITION; }; O V(int i) {}"),
            "-T vs_6_6 -E V");
  EXPECT_EQ(driverArgs("void V(out float4 p : SV_Position) {}"),
            "-T vs_6_6 -E V");
  EXPECT_EQ(driverArgs("#define N 4\n#include \"body.h\""),
            "-T cs_6_6 -E Included");
  EXPECT_EQ(driverArgs("// [numthreads(1,1,1)]\nexport void f() {}"),
            "-T lib_6_6");
  EXPECT_EQ(driverArgs("[shader(\"pixel\")] void A() {}"
                       "[shader(\"vertex\")] void B() {}"),
            "-T lib_6_6");
}

TEST(Options, ProfileAndEntryImplyEachOther) {
  StringRef Source = "float4 V() : SV_Position {} float4 P() : SV_Target {}";
  EXPECT_EQ(driverArgs(Source, {"-T", "ps_6_0"}), "-T ps_6_0 -E P");
  EXPECT_EQ(driverArgs(Source, {"/EP"}), "-T ps_6_6 -E P");
}

TEST(Options, GivenWinOverTheRunLineWhichWinsOverTheSource) {
  StringRef Source = "// RUN: %dxc -T cs_6_2 -Od \\\r\n"
                     "// RUN:   -DA=1 %s | FileCheck %s\r\n"
                     "[numthreads(1,1,1)] void CS() {}";
  EXPECT_EQ(driverArgs(Source), "-T cs_6_2 -E CS -O0 -DA=1");
  EXPECT_EQ(driverArgs(Source, {"-Tcs_6_5", "-O2", "-DA=2"}),
            "-T cs_6_5 -E CS -O2 -DA=1 -DA=2");
}

TEST(Options, ReadTheRunLinesOfLLVMsTools) {
  StringRef Source =
      "; RUN: split-file %s %t\n"
      "; RUN: not opt -S -dxil-op-lower -mtriple=dxil--shadermodel6.3-library\n"
      "; RUN: opt -passes='sroa,dce' %s\n";
  Options First = cantFail(resolve(Source));
  EXPECT_EQ(First.Passes, "dxil-op-lower");
  EXPECT_EQ(First.Triple, "dxil--shadermodel6.3-library");
  EXPECT_EQ(cantFail(resolve(Source, {"--run-line=3"})).Passes, "sroa,dce");
  EXPECT_EQ(cantFail(resolve(Source, {"--passes=backend"})).Passes, "backend");
  EXPECT_EQ(driverArgs("// RUN: %clang_cc1 -triple spirv-unknown-vulkan %s\n"
                       "// RUN: %clang_cc1 -triple "
                       "dxil-pc-shadermodel6.3-library -fnative-half-type %s"),
            "-T lib_6_3 -O0 -enable-16bit-types");
}

TEST(Options, WrongUsageIsNamed) {
  auto Refusal = [](const std::vector<std::string> &Args) {
    return toString(resolve("; IR", Args).takeError());
  };
  EXPECT_EQ(Refusal({"-T"}), "option -T needs a value");
  EXPECT_EQ(Refusal({"--frob"}), "unknown argument: '--frob'");
  EXPECT_EQ(Refusal({"--after=sroa"}), "--continue and --after go together");
  EXPECT_TRUE(StringRef(Refusal({"-Tcs_1_0"})).starts_with("invalid profile"));
  EXPECT_TRUE(StringRef(Refusal({"-O7"})).starts_with("unknown optimization"));
}
