#include "inspect/container/RootSignature.h"
#include "support/Command.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxstep;

static StringRef nameVisibility(dxbc::ShaderVisibility Visibility) {
  return dxbc::getShaderVisibility().toString(Visibility);
}

static bool covers(const RootRange &Range, const Resource &R) {
  return R.Register && R.Class == Range.Class && R.Space == Range.Space &&
         *R.Register >= Range.Register &&
         (Range.Count == UINT32_MAX ||
          R.lastRegister() - Range.Register < Range.Count);
}

json::Value dxstep::describeRootSignature(const RootSignature &Root,
                                          ArrayRef<Resource> Resources) {
  std::vector<bool> Matched(Resources.size());
  json::Array Parameters;
  json::Array Samplers;
  uint64_t Words = 0;
  for (const RootSlot &Slot : Root.Slots) {
    StringRef Visibility = nameVisibility(Slot.Visibility);
    bool Visible = Slot.Visibility == dxbc::ShaderVisibility::All ||
                   Visibility.equals_insensitive(
                       Triple::getEnvironmentTypeName(Root.Stage));
    json::Array Ranges;
    for (const RootRange &Range : Slot.Ranges) {
      json::Array Bindings;
      for (auto [I, R] : enumerate(Resources)) {
        if (Visible && covers(Range, R)) {
          Bindings.push_back(I);
          Matched[I] = true;
        }
      }
      Ranges.push_back(json::Object{{"class", getClassName(Range.Class)},
                                    {"space", Range.Space},
                                    {"register", Range.Register},
                                    {"count", Range.Count == UINT32_MAX
                                                  ? json::Value(nullptr)
                                                  : Range.Count},
                                    {"settings", Range.Settings},
                                    {"bindings", std::move(Bindings)}});
    }
    Words += Slot.Words;
    (Slot.Type ? Parameters : Samplers)
        .push_back(json::Object{
            {"type", Slot.Type
                         ? dxbc::getRootParameterTypes().toString(*Slot.Type)
                         : "StaticSampler"},
            {"visibility", Visibility},
            {"words", Slot.Words},
            {"ranges", std::move(Ranges)}});
  }

  json::Array Unmatched;
  for (auto [I, R] : enumerate(Resources))
    if (R.Register && !Matched[I])
      Unmatched.push_back(I);
  return json::Object{{"entry", jsonText(Root.Entry)},
                      {"version", formatv("1.{0}", Root.Version - 1)},
                      {"flags", nameFlags(Root.Flags, dxbc::getRootFlags())},
                      {"words", Words},
                      {"parameters", std::move(Parameters)},
                      {"samplers", std::move(Samplers)},
                      {"unmatched", std::move(Unmatched)}};
}
