// Writes the pipeline of an offload test.

#include "execute/inputs/Expect.h"
#include "execute/inputs/BufferYAML.h"

using namespace llvm;
using namespace dxstep::exec;

/// Fast-math lets a right compiler differ from the interpreter a little.
static constexpr uint32_t ULPsAllowed = 4;

static bool hasOneRightContent(const Buffer &B) {
  for (size_t Index = 0; Index < B.Data.size(); ++Index)
    for (size_t I = 0; I < B.count(); ++I)
      if (B.at(Index, I).Marks & (Undefined | Racy))
        return false;
  return true;
}

static void expect(Pipeline &P, Buffer Right) {
  Expectation E{.Name = Right.Name, .Actual = Right.Name};
  if (Right.Type.Kind == Format::Float) {
    E.By = Rule::ULP;
    E.ULPs = ULPsAllowed;
  }
  while (P.buffer(Right.Name))
    Right.Name = "Expected" + Right.Name;
  E.Expected = Right.Name;
  Right.Counters.clear();
  P.Buffers.push_back(std::move(Right));
  P.Results.push_back(std::move(E));
}

std::string dxstep::exec::expectResults(Pipeline Inputs, Pipeline &After,
                                        StringRef Entry) {
  if (Inputs.Shaders.empty())
    Inputs.Shaders.push_back({.Stage = "Compute", .Entry = Entry.str()});
  auto Consider = [&](const Resource &R) {
    const Buffer *Right = After.buffer(R.Name);
    if (R.Class == dxil::ResourceClass::UAV && Right &&
        hasOneRightContent(*Right))
      expect(Inputs, *Right);
  };
  Inputs.Results.clear();
  for (DescriptorSet &Set : Inputs.Sets) {
    // No device has such a register: the compiler left that resource out.
    erase_if(Set.Resources, [](const Resource &R) {
      return R.Binding && Register::isSpare(R.Binding->Number);
    });
    for_each(Set.Resources, Consider);
  }
  for (const RootParameter &P : Inputs.Settings.DirectX.List)
    Consider(P.Bound);

  std::string Text;
  raw_string_ostream OS(Text);
  printExactYAML(OS, Inputs);
  return Text;
}
