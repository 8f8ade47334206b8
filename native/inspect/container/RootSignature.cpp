#include "inspect/container/RootSignature.h"
#include "dxil/Heap.h"
#include "inspect/bindings/Resources.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;
using namespace dxstep;

static StringRef nameVisibility(dxbc::ShaderVisibility Visibility) {
  return dxbc::getShaderVisibility().toString(Visibility);
}

bool dxstep::isVisible(const RootSlot &Slot, Triple::EnvironmentType Stage) {
  return Slot.Visibility == dxbc::ShaderVisibility::All ||
         nameVisibility(Slot.Visibility)
             .equals_insensitive(Triple::getEnvironmentTypeName(Stage));
}

static bool covers(const RootRange &Range, const Resource &R) {
  return R.Register && R.Class == Range.Class && R.Space == Range.Space &&
         *R.Register >= Range.Register &&
         (Range.Count == UINT32_MAX ||
          R.lastRegister() - Range.Register < Range.Count);
}

api::RootSignature dxstep::describeRootSignature(const RootSignature &Root,
                                                 ArrayRef<Resource> Resources) {
  std::vector<bool> Matched(Resources.size());
  api::RootSignature Result{.Entry = Root.Entry,
                            .Version = formatv("1.{0}", Root.Version - 1),
                            .Flags =
                                nameFlags(Root.Flags, dxbc::getRootFlags())};
  for (const RootSlot &Slot : Root.Slots) {
    StringRef Visibility = nameVisibility(Slot.Visibility);
    bool Visible = isVisible(Slot, Root.Stage);
    api::RootParameter Parameter{.Type = api::RootParameterType::StaticSampler,
                                 .Visibility = Visibility.str(),
                                 .Words = Slot.Words};
    if (Slot.Type)
      Parameter.Type = *api::named<api::RootParameterType>(
          dxbc::getRootParameterTypes().toString(*Slot.Type));
    for (const RootRange &Range : Slot.Ranges) {
      api::RootRange Provided{.Class = describeClass(Range.Class),
                              .Space = Range.Space,
                              .Register = Range.Register,
                              .Settings = Range.Settings};
      if (Range.Count != UINT32_MAX)
        Provided.Count = Range.Count;
      for (auto [I, R] : enumerate(Resources)) {
        if (Visible && covers(Range, R)) {
          Provided.Bindings.push_back(I);
          Matched[I] = true;
        }
      }
      Parameter.Ranges.push_back(std::move(Provided));
    }
    Result.Words.Value += Slot.Words;
    (Slot.Type ? Result.Parameters : Result.Samplers)
        .push_back(std::move(Parameter));
  }

  for (auto [I, R] : enumerate(Resources))
    if (R.Register && !Matched[I])
      Result.Unmatched.push_back(I);

  std::set<std::string> Missing;
  for (const Resource &R : Resources)
    if (std::optional<std::string> Flag = findMissingFlag(Root, R))
      Missing.insert(*Flag);
  if (!Missing.empty())
    Result.MissingFlags.emplace(Missing.begin(), Missing.end());
  return Result;
}
