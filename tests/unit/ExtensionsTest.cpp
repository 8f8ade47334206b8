#include "extensions/Table.h"
#include "pipeline/Backend.h"
#include "llvm/Support/MemoryBuffer.h"
#include <gtest/gtest.h>
#include <set>

using namespace llvm;
using namespace dxstep;

TEST(Extensions, TheDocsNameEveryRowAndNoOther) {
  auto Docs = MemoryBuffer::getFile(DXSTEP_ROOT "/docs/extensions.md");
  ASSERT_TRUE(Docs);
  std::set<std::string> Listed, Rows;
  bool EndsInSteps = false;
  for (StringRef Line : split((*Docs)->getBuffer(), '\n')) {
    StringRef LastCell = Line.rsplit('|').first.rsplit('|').second.trim();
    EndsInSteps = Line.starts_with("|") && (EndsInSteps || LastCell == "Steps");
    for (StringRef Name : split(LastCell, ", "))
      if (EndsInSteps && Name.starts_with("`"))
        Listed.insert("dxstep-" + Name.trim('`').str());
  }
  for (const Extension &Row : allExtensions())
    EXPECT_TRUE(Rows.insert(Row.Name.str()).second) << Row.Name.str();
  EXPECT_EQ(Listed, Rows);
}

TEST(Extensions, EveryRowGoesBesideAPassOfLLVM) {
  std::vector<std::string> Passes = backendPassNames(*createDefaultTarget());
  Passes.emplace_back("dxil-pretty-printer");
  for (const Extension &Row : allExtensions())
    for (StringRef Anchor : Row.Where.Anchors)
      EXPECT_TRUE(is_contained(Passes, Anchor)) << Row.Name.str();
}

TEST(Extensions, ARunHasOnlyTheRowsThatItIsGiven) {
  auto Chosen = to_vector(make_filter_range(allExtensions(), [](auto &Row) {
    return Row.Name == "dxstep-count-rows";
  }));
  LLVMContext Context;
  Module M("empty", Context);
  std::vector<BackendPass> Passes(2);
  Passes[0].Info.Pass = "dxil-resource-access";
  Passes[1].Info.Pass = "dxil-op-lower";
  createExtensions(Chosen)->adjustBackend(Passes, M);
  ASSERT_EQ(Passes.size(), 3U);
  EXPECT_EQ(Passes[0].Info.Pass, "dxstep-count-rows");
  EXPECT_EQ(Passes[0].Info.From, Origin::Dxstep);
}
