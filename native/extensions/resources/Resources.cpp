// The steps that resources add to a run, and where each one goes.

#include "extensions/resources/Resources.h"
#include "extensions/handles/Handles.h"
#include "extensions/language/Tokens.h"
#include "extensions/operations/Operations.h"
#include "extensions/operations/Passes.h"
#include "extensions/resources/Classes.h"
#include "extensions/resources/TextureBuffers.h"
#include "extensions/support/Steps.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace dxstep {

namespace {

class ResourceExtension : public Hooks {
public:
  void adjustCompiler(clang::CompilerInstance &Compiler) override {
    // For the properties that stand behind `mips` and `sample`.
    Compiler.getLangOpts().DeclSpecKeyword = true;
    Compiler.getPreprocessorOpts().Includes.emplace_back(
        "/clang/dxstep/Resources.hlsl");
  }

  std::vector<std::unique_ptr<clang::ASTConsumer>>
  createConsumers(clang::CompilerInstance &Compiler) override {
    FromHLSL = true;
    std::vector<std::unique_ptr<clang::ASTConsumer>> Consumers;
    Consumers.push_back(
        createResourceConsumer(Compiler.getPreprocessor(), Traits));
    return Consumers;
  }

  void rewriteTokens(clang::Preprocessor &PP) override {
    applyRewrites(PP, {[this](Tokens &Source) {
                    declareAsConstantBuffers(Source, Traits);
                  }});
  }

  void afterFrontend(Module &M, Observer &Watcher) override {
    if (hasPreludeCalls(M))
      runStep(M, Watcher, "dxstep-operations",
              "Replaces the calls in dxstep's HLSL declarations with atomics, "
              "with LLVM's intrinsics, and with dxstep.op placeholders for the "
              "DXIL operations that LLVM lacks.",
              [&] { expandPreludeCalls(M); });
  }

  void adjustBackend(PassList &Passes, Module &M, raw_ostream &) override {
    addHandlePasses(Passes, M);
    addAccessPasses(Passes, M);
    addLoweringPasses(Passes);
    addContainerPasses(Passes, M);
    addTextureBufferPasses(Passes);
  }

private:
  void addHandlePasses(PassList &Passes, Module &M) {
    // In IR, a handle that LLVM cannot trace is an error of the input's.
    if (FromHLSL) {
      insertBefore(
          Passes, "dxil-mem-intrinsics",
          createPass("dxstep-promote-handles",
                     "Takes handles out of variables, so that each access sees "
                     "the binding it comes from, even in unoptimized code and "
                     "in exported functions.",
                     promoteHandles, Analyses::Recompute));
      if (M.getTargetTriple().getEnvironment() == Triple::Library)
        insertAfter(Passes, "dxil-cbuffer-access",
                    createPass("dxstep-promote-cbuffer-handles",
                               "Gives each exported function its own handles "
                               "for the cbuffers that it reads.",
                               promoteHandles, Analyses::Recompute));
    }
    insertBefore(
        Passes, "dxil-remove-unused-resources",
        createPass(
            "dxstep-split-resource-choices",
            "Replaces an access through a phi or select of resources "
            "or of variables with a branch and one access to each of them.",
            splitResourceChoices, Analyses::Recompute));
    if (any_of(findBindings(M), mayBeUnbounded))
      insertBefore(
          Passes, "dxil-resource-implicit-binding",
          createPass("dxstep-bind-unbounded",
                     "Finds a register for each unbounded array that has none. "
                     "LLVM's allocator fails on the size that Clang writes.",
                     bindUnboundedArrays, Analyses::Recompute));
  }

  /// In unoptimized code the size is not a constant yet.
  static bool mayBeUnbounded(const IntrinsicInst *Binding) {
    auto *Size = dyn_cast<ConstantInt>(Binding->getArgOperand(RangeSize));
    return !Size || Size->isZero();
  }

  void addAccessPasses(PassList &Passes, Module &M) {
    // Each of LLVM's passes folds the address back into a constant.
    if (hasGroupAtomics(M))
      for (StringRef Anchor : {"dxil-data-scalarization", "dxil-flatten-arrays",
                               "dxil-forward-handle-accesses"})
        insertBefore(
            Passes, Anchor,
            createPass("dxstep-atomic-addresses",
                       "Writes the constant address of a groupshared atomic as "
                       "an instruction. LLVM reshapes arrays under loads, "
                       "stores and GEPs, but not under atomics.",
                       spellAtomicAddresses, Analyses::Recompute));
    if (any_of(Traits, [](const auto &Entry) {
          return Entry.second.Kind != dxil::ResourceKind::Invalid;
        }))
      insertBefore(
          Passes, "dxil-resource-access",
          createPass(
              "dxstep-resource-kinds",
              "Gives their true handle types to comparison samplers, and to "
              "multisampled, 1D array and cube array textures, which Clang "
              "cannot express.",
              [this](Module &M) { applyKinds(M, Traits); },
              Analyses::Recompute));
    insertBefore(
        Passes, "dxil-resource-access",
        createPass("dxstep-resource-access",
                   "Replaces atomics on resources, and loads and stores of "
                   "writable textures, with dxstep.op placeholders. An access "
                   "to part of a typed element becomes one to all of it.",
                   replaceResourceAccesses, Analyses::Recompute));
  }

  void addLoweringPasses(PassList &Passes) {
    insertBefore(Passes, "dxil-op-lower",
                 {ownStep("dxstep-shader-flags", Stage::Backend,
                          "Adds the shader flags that LLVM has no rule for, to "
                          "the metadata and to the container's features."),
                  createFlagsPass()});
    insertBefore(
        Passes, "dxil-op-lower",
        createPass("dxstep-wrap-handles",
                   "Wraps the handles of placeholders in a size query, which "
                   "is a use that LLVM knows how to lower.",
                   [this](Module &M) {
                     WideAtomicResources = findWideAtomicResources(M);
                     wrapHandles(M);
                   }));
    if (any_of(Traits, [](const auto &Entry) {
          return Entry.second.GloballyCoherent ||
                 Entry.second.TextureBufferBytes ||
                 Entry.second.Norm != ResourceTraits::Normalized::No;
        }))
      insertAfter(
          Passes, "dxil-op-lower",
          createPass(
              "dxstep-resource-modifiers",
              "Records globallycoherent, unorm, snorm and tbuffer in the "
              "metadata and in the annotations of handles.",
              [this](Module &M) { applyModifiers(M, Traits); }));
    insertAfter(
        Passes, "dxil-op-lower",
        createPass("dxstep-op-lower",
                   "Unwraps the lowered handles, and makes a DXIL "
                   "operation of each dxstep.op placeholder. Also removes the "
                   "vectors that LLVM's lowering of textures leaves behind.",
                   lowerPlaceholders));
  }

  void addContainerPasses(PassList &Passes, Module &M) {
    if (hasGroupAtomics(M))
      insertAfter(Passes, "dxil-embed",
                  createPass("dxstep-recode-atomics",
                             "Gives each atomicrmw in the bitcode the record "
                             "code of LLVM 3.7. LLVM's writer uses today's, "
                             "which no reader of DXIL knows.",
                             recodeAtomics));
    if (hasWideAtomics(M))
      insertAfter(Passes, "dxil-globals",
                  createPass("dxstep-mark-wide-atomics",
                             "Marks in the PSV0 part each resource that a "
                             "64-bit atomic operation uses.",
                             [this](Module &M) {
                               markWideAtomicResources(M, WideAtomicResources);
                             }));
  }

  void addTextureBufferPasses(PassList &Passes) {
    if (none_of(Traits, [](const auto &Entry) {
          return Entry.second.TextureBufferBytes.has_value();
        }))
      return;
    insertAfter(Passes, "dxil-legalize",
                createPass(
                    "dxstep-texture-buffers",
                    "Each tbuffer has posed as a cbuffer so far, to be packed "
                    "like one. "
                    "Now it moves to its t register, and its rows are loaded "
                    "as from a Buffer<uint4>.",
                    [this](Module &M) { lowerTextureBuffers(M, Traits); },
                    Analyses::Recompute));
    insertAfter(
        Passes, "dxil-globals",
        createPass("dxstep-mark-texture-buffers",
                   "Gives each tbuffer its kind in the PSV0 part.",
                   [this](Module &M) { markTextureBuffers(M, Traits); }));
  }

  Registers WideAtomicResources;
  bool FromHLSL = false;
  TraitsByName Traits;
};

} // namespace

std::unique_ptr<Hooks> createResourceExtension() {
  return std::make_unique<ResourceExtension>();
}

} // namespace dxstep
