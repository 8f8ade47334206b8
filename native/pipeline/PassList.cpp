#include "pipeline/PassList.h"
#include "pipeline/Backend.h"
#include "pipeline/Optimizer.h"

using namespace llvm;
using namespace dxstep;

/// Splits at the commas that are outside all brackets.
static std::vector<StringRef> splitItems(StringRef Text) {
  std::vector<StringRef> Items;
  int Depth = 0;
  size_t Start = 0;
  for (size_t I = 0; I <= Text.size(); ++I) {
    if (I < Text.size()) {
      Depth += StringRef("(<").contains(Text[I]);
      Depth -= StringRef(")>").contains(Text[I]);
      if (Text[I] != ',' || Depth != 0)
        continue;
    }
    if (StringRef Item = Text.slice(Start, I).trim(); !Item.empty())
      Items.push_back(Item);
    Start = I + 1;
  }
  return Items;
}

Expected<std::vector<Stretch>> dxstep::parsePassList(StringRef Text) {
  std::unique_ptr<TargetMachine> Target = createDefaultTarget();
  std::vector<std::string> Backend = backendPassNames(*Target);
  std::vector<Stretch> List;
  auto Append = [&](Stretch::Kind Runs, StringRef Pass) {
    // A default pipeline stands alone, so that it can be Clang's own.
    if (List.empty() || List.back().Runs != Runs ||
        Pass.starts_with("default<") ||
        StringRef(List.back().Passes.back()).starts_with("default<"))
      List.push_back({Runs, {}});
    List.back().Passes.emplace_back(Pass);
  };

  for (StringRef Item : splitItems(Text)) {
    if (Item == "backend") {
      List.push_back({Stretch::Kind::WholeBackend, {}});
    } else if (Item.starts_with("backend(") && Item.ends_with(")")) {
      for (StringRef Pass : splitItems(Item.split('(').second.drop_back())) {
        if (!is_contained(Backend, Pass))
          return createStringError("'" + Pass + "' is no pass of the back end");
        Append(Stretch::Kind::BackendPasses, Pass);
      }
    } else if (Error Unknown = checkPass(Item, *Target)) {
      if (!is_contained(Backend, Item))
        return createStringError("--passes: " + toString(std::move(Unknown)));
      consumeError(std::move(Unknown));
      Append(Stretch::Kind::BackendPasses, Item);
    } else {
      // DirectX passes run as they do in the back end, which also computes the
      // analyses that they need.
      bool IsDirectX = Item.starts_with("dxil-") && is_contained(Backend, Item);
      Append(IsDirectX ? Stretch::Kind::BackendPasses
                       : Stretch::Kind::Optimizer,
             Item);
    }
  }
  return List;
}

Error dxstep::checkPassNames(ArrayRef<std::string> Names) {
  for (StringRef Name : Names)
    if (!Name.starts_with("dxstep-") &&
        !expectedToOptional(parsePassList(Name)))
      return createStringError("--skip: unknown pass name '" + Name + "'");
  return Error::success();
}
