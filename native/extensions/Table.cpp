#include "extensions/Table.h"
#include "dxil/Metadata.h"
#include "dxil/MinPrecision.h"
#include "dxil/Placeholders.h"
#include "dxil/SignatureParts.h"
#include "extensions/debug/DebugInfo.h"
#include "extensions/handles/Handles.h"
#include "extensions/heaps/Heaps.h"
#include "extensions/idioms/Idioms.h"
#include "extensions/language/BindingSpace.h"
#include "extensions/language/Precise.h"
#include "extensions/memory/Variables.h"
#include "extensions/memory/WideAccesses.h"
#include "extensions/payloads/Payloads.h"
#include "extensions/precision/Precision.h"
#include "extensions/resources/TextureBuffers.h"
#include "extensions/signatures/Lowering.h"
#include "extensions/stages/Stages.h"
#include "extensions/stages/Workarounds.h"
#include "extensions/stages/geometry/Geometry.h"
#include "extensions/stages/mesh/Mesh.h"
#include "extensions/tidy/Tidy.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace dxstep {

static Position beforeOptimizer() { return {}; }
static Position before(auto... Passes) {
  return {Position::Before, {Passes...}};
}
static Position after(StringRef Pass) { return {Position::After, {Pass}}; }

static bool isHLSL(Findings &F) { return F.FromHLSL; }
static bool hasEntries(Findings &F) { return !F.Entries.empty(); }

/// Otherwise an i16 is the optimizer's, and DXIL would not keep it to 16 bits.
static bool usesShorts(Module &M, Findings &F) {
  return F.HasMinPrecisionIntegers || !F.FromHLSL || hasNativeLowPrecision(M);
}

ArrayRef<Extension> allExtensions() {
  static const Extension Rows[] = {
      {.Name = "dxstep-dialect",
       .Description =
           "Clang was given the intrinsics that it lacks, and overloads that "
           "convert mixed arguments as DXC does. Where the source was read as "
           "DXC "
           "reads it, and not as Clang does, that is listed here.",
       .Where = beforeOptimizer(),
       .When = isHLSL,
       .Run =
           [](Module &M) {
             widenBoolArguments(M);
             hideStaticMembers(M);
             splitStatusLoads(M);
           },
       .InClang = [](Findings &F) { return createLanguageHooks(F.Language); },
       .Note = [](Findings &F) { return join(F.Language.Notes, "\n"); }},

      {.Name = "dxstep-ray-stages",
       .Description = "Clang cannot make an entry point that takes a payload, "
                      "so it compiled each stage of ray tracing as an ordinary "
                      "function. This step adds the entry points.",
       .Where = beforeOptimizer(),
       .When = [](Findings &F) { return !F.Rays.Entries.empty(); },
       .Run = [](Module &M, Findings &F) { wrapRayEntries(M, F.Rays.Entries); },
       .InClang = [](Findings &F) { return createRayStageHooks(F.Rays); }},

      {.Name = "dxstep-linkage",
       .Description = "Exports the functions that -default-linkage external "
                      "asks for, or none with -export-shaders-only.",
       .Where = beforeOptimizer(),
       .When =
           [](Findings &F) {
             return F.Linkage.ExportsAll || F.Linkage.ShadersOnly;
           },
       .Run = [](Module &M, Findings &F) { applyLinkage(M, F.Linkage); },
       .InClang = [](Findings &F) { return createLinkageHooks(F.Linkage); }},

      {.Name = "dxstep-prune",
       .Description = "Clang was told to emit a function only if an entry "
                      "point or an exported function reaches it, and LLVM to "
                      "drop it once it is inlined.",
       .Where = beforeOptimizer(),
       .When = [](Findings &F) { return !F.Deferred.empty(); },
       .Run = [](Module &M, Findings &F) { keepUninlined(M, F.Deferred); },
       .InClang = [](Findings &F) { return createPruneHooks(F.Deferred); },
       .Note = [](Module &M,
                  Findings &F) { return listLeftOut(M, F.Deferred); }},

      {.Name = "dxstep-min-precision",
       .Description = "Clang has no minimum-precision types, so their values "
                      "were marked. This step rounds each to 16 bits, and does "
                      "their arithmetic on half and i16.",
       .Where = beforeOptimizer(),
       .When = hasNarrowValues,
       .Run = [](Module &M,
                 Findings &F) { F.HasMinPrecisionIntegers = narrowValues(M); },
       .InClang = [](Findings &) { return createPrecisionHooks(); }},

      {.Name = "dxstep-precise",
       .Description =
           "Takes the fast-math flags from all arithmetic that leads to a "
           "precise value, so that the optimizer keeps its order.",
       .Where = beforeOptimizer(),
       .When = hasPreciseValues,
       .Run = applyPrecise},

      {.Name = "dxstep-signatures",
       .Description =
           "Clang drops semantics, so dxstep wrote the entry point's wrapper "
           "for it. This step packs the inputs and outputs into registers, and "
           "makes each access name its element, row and column.",
       .Where = beforeOptimizer(),
       .When = hasEntries,
       .Run = [](Module &M, Findings &F) { recordSignatures(M, F.Entries); },
       .InClang =
           [](Findings &F) {
             return createSignatureHooks(F.Entries, planStage);
           }},

      {.Name = "dxstep-operations",
       .Description = "Replaces the calls in dxstep's HLSL declarations with "
                      "atomics, with LLVM's intrinsics, and with dxstep.op "
                      "placeholders for the DXIL operations that LLVM lacks.",
       .Where = beforeOptimizer(),
       .When = hasPreludeCalls,
       .Run = expandPreludeCalls,
       .InClang = [](Findings &F) { return createResourceHooks(F.Traits); }},

      {.Name = "dxstep-ray-queries",
       .Description = "Gives each RayQuery variable its object, which DXIL "
                      "makes with allocateRayQuery and names by a number.",
       .Where = beforeOptimizer(),
       .When = hasRayQueries,
       .Run = allocateRayQueries,
       .InClang = [](Findings &) { return createQueryHooks(); }},

      {.Name = "dxstep-ray-calls",
       .Description = "Makes placeholders of TraceRay, ReportHit and "
                      "CallShader, each with a variable for the struct that it "
                      "hands to another shader.",
       .Where = beforeOptimizer(),
       .When = exchangesPayloads,
       .Run = expandExchanges},

      {.Name = "dxstep-exports",
       .Description = "What a library's functions take by address must keep "
                      "its type. This step records that type, and hides the "
                      "accesses from the passes that would lose it.",
       .Where = beforeOptimizer(),
       .When = isLibrary,
       .Run = prepareExports,
       .InClang = [](Findings &) { return createParameterHooks(); }},

      {.Name = "dxstep-discards",
       .Description = "A discard makes its lane a helper. This step keeps the "
                      "optimizer from moving a wave operation across one, and "
                      "before shader model 6.6 works out IsHelperLane.",
       .Where = beforeOptimizer(),
       .When = dependsOnDiscards,
       .Run = respectDiscards},

      {.Name = "dxstep-derivatives",
       .Description = "Marks derivatives and samples as convergent, so that "
                      "the optimizer cannot move one into a branch that only "
                      "part of its quad takes.",
       .Where = beforeOptimizer(),
       .When = hasDerivativesAndBranches,
       .Run = pinDerivatives},

      {.Name = "dxstep-vertex-inputs",
       .Description = "A primitive or a patch is no memory in DXIL. Each read "
                      "of one becomes a load that names its element, row, "
                      "column and vertex.",
       .Where = beforeOptimizer(),
       .When = [](Findings &F) { return readsVertices(F.Entries); },
       .Run = [](Module &M, Findings &F) { replaceVertexLoads(M, F.Entries); },
       .InClang = [](Findings &) { return createStageHooks(); }},

      {.Name = "dxstep-streams",
       .Description = "Makes each Append store the vertex's outputs and emit "
                      "them to its stream, and each RestartStrip cut that "
                      "stream.",
       .Where = beforeOptimizer(),
       .When = [](Findings &F) { return hasStreams(F.Entries); },
       .Run = [](Module &M, Findings &F) { replaceStreams(M, F.Entries); }},

      {.Name = "dxstep-mesh-outputs",
       .Description = "The threads of a group write a mesh together, so each "
                      "store to its vertices, primitives or indices becomes an "
                      "operation where it stands.",
       .Where = beforeOptimizer(),
       .When = [](Findings &F) { return hasMeshOutputs(F.Entries); },
       .Run = [](Module &M, Findings &F) { replaceMeshOutputs(M, F.Entries); }},

      {.Name = "dxstep-mesh-payloads",
       .Description = "Makes DispatchMesh pass the address of its payload, and "
                      "a mesh shader ask for that address.",
       .Where = beforeOptimizer(),
       .When = [](Module &M,
                  Findings &F) { return hasMeshPayloads(M, F.Entries); },
       .Run = [](Module &M,
                 Findings &F) { replaceMeshPayloads(M, F.Entries); }},

      {.Name = "dxstep-split-attributes",
       .Description = "Makes EvaluateAttribute* and GetAttributeAtVertex take "
                      "one component at a time, as DXIL does.",
       .Where = beforeOptimizer(),
       .When = hasEvaluations,
       .Run = splitEvaluations},

      {.Name = "dxstep-evaluate-attributes",
       .Description = "Follows each value that is evaluated as an attribute "
                      "back to its input, which the DXIL operation must name.",
       .Where = before("dxil-mem-intrinsics"),
       .When = hasEvaluations,
       .Run = lowerEvaluations,
       .After = Analyses::Recompute},

      // In IR, a handle that LLVM cannot trace is an error of the input's.
      {.Name = "dxstep-promote-handles",
       .Description = "Takes handles out of variables, so that each access "
                      "sees the binding it comes from, even in unoptimized "
                      "code and in exported functions.",
       .Where = before("dxil-mem-intrinsics"),
       .When = isHLSL,
       .Run = promoteHandles,
       .After = Analyses::Recompute},

      {.Name = "dxstep-drop-dead-code",
       .Description =
           "Drops what is never used or never runs, as DXC does even "
           "at -Od, so that it keeps no resource bound.",
       .Where = before("dxil-mem-intrinsics"),
       .When = [](Module &M,
                  Findings &F) { return F.FromHLSL && isUnoptimized(M); },
       .Run = dropDeadCode,
       .After = Analyses::Recompute},

      {.Name = "dxstep-fold-offsets",
       .Description = "Makes constants of the offsets of samples and loads, as "
                      "DXC does even in unoptimized code. A loop that computes "
                      "one is unrolled, unless it is marked [loop].",
       .Where = before("dxil-mem-intrinsics"),
       .When = [](Module &M,
                  Findings &F) { return F.FromHLSL && hasVariableOffsets(M); },
       .Run = foldOffsets,
       .After = Analyses::Recompute},

      {.Name = "dxstep-infer-address-spaces",
       .Description = "Lets the methods of a groupshared struct reach it "
                      "without a cast to the default address space.",
       .Where = before("dxil-mem-intrinsics"),
       .When = castsAddressSpaces,
       .Run = inferAddressSpaces},

      {.Name = "dxstep-expand-address-tables",
       .Description =
           "Turns a table of addresses, which the optimizer makes of a switch, "
           "into selects. DXIL cannot keep an address in memory.",
       .Where = before("dxil-mem-intrinsics"),
       .When = hasAddressTables,
       .Run = expandAddressTables},

      {.Name = "dxstep-expand-copies",
       .Description =
           "Turns memcpy, memmove and memset of any part of a variable or a "
           "buffer into loads and stores, because DXIL has no such calls.",
       .Where = before("dxil-mem-intrinsics"),
       .When = hasCopies,
       .Run = expandCopies},

      {.Name = "dxstep-promote-cbuffer-handles",
       .Description = "Gives each exported function, and each phase of a hull "
                      "shader, its own handles for the cbuffers that it reads.",
       .Where = after("dxil-cbuffer-access"),
       .When =
           [](Module &M, Findings &F) {
             return F.FromHLSL &&
                    is_contained({Triple::Library, Triple::Hull},
                                 M.getTargetTriple().getEnvironment());
           },
       .Run = promoteHandles,
       .After = Analyses::Recompute},

      {.Name = "dxstep-split-resource-choices",
       .Description =
           "Replaces an access through a phi or select of resources or of "
           "variables with a branch and one access to each of them.",
       .Where = before("dxil-remove-unused-resources"),
       .Run = splitResourceChoices,
       .After = Analyses::Recompute},

      {.Name = "dxstep-split-wide-integers",
       .Description =
           "Makes a vector of words of each integer of more than 64 bits, in "
           "which the optimizer moves a vector or a struct.",
       .Where = before("dxil-resource-access"),
       .When = hasWideIntegers,
       .Run = splitWideIntegers},

      {.Name = "dxstep-widen-loads",
       .Description = "Loads a whole word where the optimizer loads a byte of "
                      "it, which DXIL cannot address.",
       .Where = before("dxil-resource-access"),
       .When = [](Module &M,
                  Findings &F) { return hasNarrowLoads(M, usesShorts(M, F)); },
       .Run = [](Module &M, Findings &F) { widenLoads(M, usesShorts(M, F)); }},

      {.Name = "dxstep-resource-kinds",
       .Description = "Gives their true handle types to comparison samplers, "
                      "and to multisampled, 1D array and cube array textures, "
                      "which Clang cannot express.",
       .Where = before("dxil-resource-access"),
       .When = [](Findings &F) { return hasKinds(F.Traits); },
       .Run = [](Module &M, Findings &F) { applyKinds(M, F.Traits); },
       .After = Analyses::Recompute},

      {.Name = "dxstep-resource-access",
       .Description =
           "Replaces atomics on resources, and loads and stores of writable "
           "textures, with dxstep.op placeholders. An access to part of a "
           "typed element becomes one to all of it.",
       .Where = before("dxil-resource-access"),
       .Run = replaceResourceAccesses,
       .After = Analyses::Recompute},

      {.Name = "dxstep-count-rows",
       .Description =
           "Turns each run-time index into a cbuffer into a number of 16-byte "
           "rows, which is what LLVM's lowering takes it for.",
       .Where = before("dxil-resource-access"),
       .Run = countRows},

      {.Name = "dxstep-split-wide-accesses",
       .Description =
           "Loads and stores a ByteAddressBuffer's vectors of three or four "
           "64-bit scalars one scalar at a time. Before shader model 6.3, "
           "LLVM's next pass would put z and w where x and y are.",
       .Where = before("dxil-intrinsic-expansion"),
       .When = mayHaveWideAccesses,
       .Run = splitWideAccesses},

      {.Name = "dxstep-expand-idioms",
       .Description =
           "Turns intrinsics that the optimizer made of plain arithmetic, such "
           "as bswap and ldexp, back into it. DXIL has no operation for them.",
       .Where = before("dxil-intrinsic-expansion"),
       .When = hasIdioms,
       .Run = expandIdioms},

      // Each of LLVM's passes folds the address back into a constant.
      {.Name = "dxstep-atomic-addresses",
       .Description = "Writes the constant address of a groupshared atomic as "
                      "an instruction. LLVM reshapes arrays under loads, "
                      "stores and GEPs, but not under atomics.",
       .Where = before("dxil-data-scalarization", "dxil-flatten-arrays",
                       "dxil-forward-handle-accesses"),
       .When = hasGroupAtomics,
       .Run = spellAtomicAddresses,
       .After = Analyses::Recompute},

      {.Name = "dxstep-flatten-structs",
       .Description = "Turns each groupshared, static or local variable that "
                      "holds structs, or that is read in halves, into an array "
                      "of whole scalars, the only kind "
                      "of memory that DXIL has.",
       .Where = before("dxil-data-scalarization"),
       .When = holdsStructs,
       .Run = flattenStructs},

      {.Name = "dxstep-group-phis",
       .Description =
           "Moves each phi back to the top of its block. LLVM's last pass put "
           "a vector into memory right after the phi that makes it.",
       .Where = after("dxil-data-scalarization"),
       .When = indexesVectors,
       .Run = groupPhis},

      {.Name = "dxstep-merge-offsets",
       .Description = "Works out as one offset each address that uses an index "
                      "twice, as A[i][i] does, or that steps back, and makes "
                      "each index 32 bits wide. LLVM's next "
                      "pass would get it wrong.",
       .Where = before("dxil-flatten-arrays"),
       .Run = mergeOffsets},

      {.Name = "dxstep-drop-handle-phis",
       .Description =
           "Where two branches read one cbuffer, LLVM leaves a phi or select "
           "of its "
           "handle, which it cannot lower. This step takes the handle itself.",
       .Where = before("dxil-legalize"),
       .When = choosesConstants,
       .Run = dropHandlePhis,
       .After = Analyses::Recompute},

      {.Name = "dxstep-retype-accesses",
       .Description = "Reads and writes each variable by its own type, and "
                      "casts the value, because DXIL's pointers are typed. The "
                      "target of an atomic becomes integers.",
       .Where = before("dxil-legalize"),
       .Run = retypeAccesses},

      {.Name = "dxstep-widen-integers",
       .Description = "Does in whole words the arithmetic that the optimizer "
                      "narrowed to bytes or to other widths that DXIL lacks.",
       .Where = before("dxil-legalize"),
       .When =
           [](Module &M, Findings &F) {
             return hasNarrowIntegers(M, usesShorts(M, F)) ||
                    hasWideIntegers(M);
           },
       .Run = [](Module &M,
                 Findings &F) { widenIntegers(M, usesShorts(M, F)); }},

      {.Name = "dxstep-widen-switches",
       .Description =
           "Makes each switch that the optimizer narrowed one on 32 "
           "bits again, and gives one that covers every value its "
           "first case as the default. One that ends a loop loses its hints.",
       .Where = before("dxil-legalize"),
       .When = hasNarrowSwitches,
       .Run = widenSwitches},

      {.Name = "dxstep-unused-queries",
       .Description = "Drops each ray query that nothing uses, which LLVM "
                      "must keep because making one has an effect.",
       .Where = before("dxil-legalize"),
       .When = makesRayQueries,
       .Run = dropUnusedQueries},

      {.Name = "dxstep-texture-buffers",
       .Description = "Each tbuffer has posed as a cbuffer so far, to be "
                      "packed like one. Now it moves to its t register, and "
                      "its rows are loaded as from a Buffer<uint4>.",
       .Where = after("dxil-legalize"),
       .When = [](Findings &F) { return hasTextureBuffers(F.Traits); },
       .Run = [](Module &M, Findings &F) { lowerTextureBuffers(M, F.Traits); },
       .After = Analyses::Recompute},

      {.Name = "dxstep-heap-handles",
       .Description =
           "Each resource from a descriptor heap has posed as a bound "
           "one so far, so that LLVM's passes would lower its "
           "accesses. Now its handle is made from its index and "
           "annotated with its type, and it gets no register.",
       .Where = before("dxil-resource-implicit-binding"),
       .When = usesHeaps,
       .Run = lowerHeapBindings,
       .After = Analyses::Recompute,
       .InClang = [](Findings &F) { return createHeapHooks(F.Traits); }},

      {.Name = "dxstep-auto-binding-space",
       .Description = "Moves each resource that names neither a register nor a "
                      "space to the space given with -auto-binding-space.",
       .Where = before("dxil-resource-implicit-binding"),
       .When =
           [](Findings &F) {
             return F.Language.Taken.AutoBindingSpace.has_value();
           },
       .Run =
           [](Module &M, Findings &F) {
             applyBindingSpace(M, F.Language.Taken.AutoBindingSpace.value_or(0),
                               F.Language.ExplicitSpaces);
           },
       .After = Analyses::Recompute},

      {.Name = "dxstep-note-unbound",
       .Description = "A library leaves it to the linker to bind a resource "
                      "that has no register. LLVM is about to give each one a "
                      "register, so this step notes which to take back.",
       .Where = before("dxil-resource-implicit-binding"),
       .When =
           [](Module &M, Findings &F) {
             return isLibrary(M) && !F.Language.Taken.AutoBindingSpace;
           },
       .Run = [](Module &M, Findings &F) { F.Bound = findBound(M); }},

      {.Name = "dxstep-bind-unbounded",
       .Description =
           "Finds a register for each unbounded array that has none. LLVM's "
           "allocator fails on the size that Clang writes.",
       .Where = before("dxil-resource-implicit-binding"),
       .When = mayHaveUnboundedArrays,
       .Run = bindUnboundedArrays,
       .After = Analyses::Recompute},

      {.Name = "dxstep-validator-version",
       .Description =
           "Gives IR without dx.valver the version that Clang gives. LLVM "
           "writes the container for that validator in any case.",
       .Where = before("dxil-translate-metadata"),
       .When = lacksValidatorVersion,
       .Run = addValidatorVersion,
       .After = Analyses::Recompute},

      {.Name = "dxstep-take-roots",
       .Description = "Sets the root signatures of a library's entry points "
                      "aside. LLVM would crash as it checks the first.",
       .Where = before("dxil-translate-metadata"),
       .When = hasLibraryRoots,
       .Run = [](Module &M, Findings &F) { F.Roots = takeRootSignatures(M); },
       .After = Analyses::Recompute},

      {.Name = "dxstep-adapt-root",
       .Description = "LLVM's next pass misreads an unbounded range of a root "
                      "signature, and crashes on an amplification shader's. So "
                      "it is shown an equal one. The IR stays as it is.",
       .Where = before("dxil-post-optimization-validation"),
       .When = checksRootSignature,
       .CreatePass = createRootExchange},

      {.Name = "dxstep-restore-root",
       .Description = "Puts the shader's own root signature back.",
       .Where = after("dxil-post-optimization-validation"),
       .When = checksRootSignature,
       .CreatePass = createRootExchange},

      {.Name = "dxstep-debug-values",
       .Description = "Drops the debug records of handles and pointers, on "
                      "which LLVM's writer of DXIL would crash.",
       .Where = before("dxil-op-lower"),
       .When = hasDebugInfo,
       .Run = dropDebugValues},

      {.Name = "dxstep-lower-signatures",
       .Description = "Turns the accesses to inputs and outputs into DXIL "
                      "operations, which the next pass would refuse to do.",
       .Where = before("dxil-op-lower"),
       .When = hasEntries,
       .Run = lowerAccesses},

      {.Name = "dxstep-shader-flags",
       .Description = "Adds the shader flags that LLVM has no rule for, to the "
                      "metadata and to the container's features.",
       .Where = before("dxil-op-lower"),
       .CreatePass = createFlagsPass},

      {.Name = "dxstep-wrap-handles",
       .Description = "Wraps the handles of placeholders in a size query, "
                      "which is a use that LLVM knows how to lower.",
       .Where = before("dxil-op-lower"),
       .Run =
           [](Module &M, Findings &F) {
             F.WideAtomicResources = findWideAtomicResources(M);
             wrapHandles(M);
           }},

      {.Name = "dxstep-borrow-stage",
       .Description = "LLVM refuses every DXIL operation in a vertex shader, "
                      "and barriers in a mesh or amplification shader. For the "
                      "next pass, the module poses as a stage that has them.",
       .Where = before("dxil-op-lower"),
       .When = borrowsStage,
       .Run =
           [](Module &M, Findings &F) {
             F.Stage = exchangeStage(M, loweringStage(M));
           }},

      {.Name = "dxstep-restore-stage",
       .Description = "Gives the module its own stage again.",
       .Where = after("dxil-op-lower"),
       .When = borrowsStage,
       .Run = [](Module &M, Findings &F) { exchangeStage(M, F.Stage); }},

      {.Name = "dxstep-op-lower",
       .Description = "Unwraps the lowered handles, and makes a DXIL operation "
                      "of each dxstep.op placeholder. Also removes the vectors "
                      "and the undefined operands that LLVM leaves behind.",
       .Where = after("dxil-op-lower"),
       .Run = lowerPlaceholders},

      {.Name = "dxstep-payloads",
       .Description = "A payload keeps its struct type in DXIL, so its "
                      "accesses have gone through LLVM's passes as calls. Now "
                      "they become loads and stores again.",
       .Where = after("dxil-op-lower"),
       .When = hasPayloads,
       .Run = restorePayloads},

      {.Name = "dxstep-resource-modifiers",
       .Description = "Records globallycoherent, unorm, snorm and tbuffer in "
                      "the metadata and in the annotations of handles.",
       .Where = after("dxil-op-lower"),
       .When = [](Findings &F) { return hasModifiers(F.Traits); },
       .Run = [](Module &M, Findings &F) { applyModifiers(M, F.Traits); }},

      {.Name = "dxstep-acceleration-structures",
       .Description = "Each acceleration structure has posed as a texture so "
                      "far, as LLVM has no type for it. Now it gets its kind.",
       .Where = after("dxil-op-lower"),
       .When = tracesRays,
       .Run = retypeScenes},

      {.Name = "dxstep-library-handles",
       .Description = "Makes each handle from its resource's variable, with "
                      "createHandleForLib, so that only the metadata has the "
                      "register. One that the source does not give becomes -1.",
       .Where = after("dxil-op-lower"),
       .When = isLibrary,
       .Run =
           [](Module &M, Findings &F) {
             createLibraryHandles(M);
             if (F.Bound)
               unbind(M, *F.Bound, F.Language.ExplicitSpaces);
           }},

      {.Name = "dxstep-spell-splats",
       .Description =
           "Builds each constant vector of equal numbers that a "
           "function takes or returns. LLVM would write it as undef.",
       .Where = after("dxil-op-lower"),
       .When = hasVectorsInSignatures,
       .Run = spellSplats},

      {.Name = "dxstep-library-roots",
       .Description = "Writes each entry point's root signature into its "
                      "metadata, as a library has no RTS0 part.",
       .Where = after("dxil-op-lower"),
       .When = hasLibraryRoots,
       .Run = [](Module &M, Findings &F) { recordRootSignatures(M, F.Roots); }},

      {.Name = "dxstep-ray-metadata",
       .Description = "Records the sizes of each entry point's payload and "
                      "attributes, and which stages use each field of a "
                      "[raypayload].",
       .Where = after("dxil-op-lower"),
       .When = [](Findings &F) { return !F.Rays.Entries.empty(); },
       .Run = [](Module &M, Findings &F) { describePayloads(M, F.Rays); },
       .InClang = [](Findings &F) { return createPayloadHooks(F.Rays); }},

      {.Name = "dxstep-signature-metadata",
       .Description = "Lists the signatures and the stage's own properties in "
                      "dx.entryPoints, where LLVM leaves them out.",
       .Where = after("dxil-op-lower"),
       .When = hasEntries,
       .Run = listSignatures},

      {.Name = "dxstep-drop-variables",
       .Description = "Deletes the variables that nothing uses any more, which "
                      "DXIL does not allow.",
       .Where = before("dxil-prepare"),
       .Run = dropUnusedVariables},

      {.Name = "dxstep-settle-flags",
       .Description = "Makes the shader flags those that DXC's rules give the "
                      "finished code. LLVM counts some that it does not need.",
       .Where = before("dxil-prepare"),
       .CreatePass = createFlagSettler},

      {.Name = "dxstep-view-id-state",
       .Description = "Works out which outputs depend on which inputs and on "
                      "SV_ViewID, and records that in dx.viewIdState.",
       .Where = before("dxil-prepare"),
       .When = [](Module &M,
                  Findings &F) { return hasEntries(F) && isGraphicsShader(M); },
       .Run = recordDependences},

      {.Name = "dxstep-list-samplers",
       .Description = "Lets LLVM's printer list samplers, on which it would "
                      "crash. The IR stays as it is.",
       .Where = before("dxil-pretty-printer"),
       .When = hasSamplers,
       .CreatePass = createSamplerDescriber},

      {.Name = "dxstep-recode-atomics",
       .Description =
           "Gives each atomicrmw in the bitcode the record code of LLVM 3.7. "
           "LLVM's writer uses today's, which no reader of DXIL knows.",
       .Where = after("dxil-embed"),
       .When = hasGroupAtomics,
       .Run = recodeAtomics},

      {.Name = "dxstep-debug-parts",
       .Description = "Leaves out the parts for the compiler's version and for "
                      "the source, which DXC's validator refuses in a shader.",
       .Where = after("dxil-globals"),
       .When = hasDebugInfo,
       .Run = dropDebugParts},

      {.Name = "dxstep-mark-texture-buffers",
       .Description = "Gives each tbuffer its kind in the PSV0 part.",
       .Where = after("dxil-globals"),
       .When = [](Findings &F) { return hasTextureBuffers(F.Traits); },
       .Run = [](Module &M, Findings &F) { markTextureBuffers(M, F.Traits); }},

      {.Name = "dxstep-mark-feedback-maps",
       .Description = "Lists each sampler feedback map in the PSV0 part as a "
                      "typed UAV. LLVM lists it as a raw one.",
       .Where = after("dxil-globals"),
       .When = hasFeedbackMaps,
       .Run = markFeedbackMaps},

      {.Name = "dxstep-mark-wide-atomics",
       .Description = "Marks in the PSV0 part each resource that a 64-bit "
                      "atomic operation uses.",
       .Where = after("dxil-globals"),
       .When = hasWideAtomics,
       .Run =
           [](Module &M, Findings &F) {
             markWideAtomicResources(M, F.WideAtomicResources);
           }},

      {.Name = "dxstep-signature-parts",
       .Description = "Writes the signatures into the container's ISG1, OSG1, "
                      "PSG1 and PSV0 parts, where LLVM leaves them out.",
       .Where = after("dxil-globals"),
       .When = hasEntries,
       .Run = writeSignatureParts},

      {.Name = "dxstep-mark-acceleration-structures",
       .Description = "Gives each acceleration structure its kind in the PSV0 "
                      "part.",
       .Where = after("dxil-globals"),
       .When = [](Module &M) { return !isLibrary(M) && tracesRays(M); },
       .Run = markScenes},

      {.Name = "dxstep-runtime-data",
       .Description = "Replaces the ISG1, OSG1 and PSV0 parts, which describe "
                      "one shader, with an RDAT part. That lists a library's "
                      "functions, resources and subobjects.",
       .Where = after("dxil-globals"),
       .When = isLibrary,
       .Run = [](Module &M,
                 Findings &F) { writeRuntimeData(M, F.Rays.Subobjects); },
       .InClang = [](Findings &F) { return createSubobjectHooks(F.Rays); }},
  };
  return Rows;
}

} // namespace dxstep
