// What each pass does, and why DXIL needs it.

#include "pipeline/PassNotes.h"
#include "llvm/ADT/ArrayRef.h"

using namespace llvm;
using namespace dxstep;

namespace {
struct Entry {
  StringLiteral Pass;
  StringLiteral Description;
};
} // namespace

static constexpr Entry ResourcePasses[] = {
    {"dxil-cbuffer-access",
     "Replaces each cbuffer member, a global of its own until now, with a "
     "pointer at a byte offset from the cbuffer's handle. DXIL can reach "
     "constants only through a handle."},
    {"dxil-remove-unused-resources",
     "Deletes handles that nothing uses, with their globals. An unused "
     "resource then takes no register and gets no metadata record."},
    {"dxil-resource-access",
     "Turns loads and stores through resource pointers into buffer, texture "
     "and cbuffer-row intrinsics. DXIL has no pointers into resources."},
    {"dxil-forward-handle-accesses",
     "Replaces each load of a handle from its global with the call that "
     "created the handle. In DXIL every access must lead straight back to one "
     "binding, without passing through memory."},
    {"dxil-resource-implicit-binding",
     "Gives each resource that has no register the first free range that "
     "fits, in declaration order, within its class and space. DXIL records a "
     "register for every resource."},
    {"dxil-translate-metadata",
     "Writes the metadata that a driver reads: resource records, entry points "
     "with their shader flags, and versions. Metadata that DXIL does not allow "
     "is dropped."},
    {"dxil-post-optimization-validation",
     "Checks what can be known only once unused code is gone: overlapping "
     "registers, a counter that goes both up and down, and bindings that the "
     "root signature does not cover."},
    {"dxil-op-lower",
     "Replaces intrinsics with calls of dx.op functions, whose first operand "
     "is the DXIL opcode. Every typed handle becomes a %dx.types.Handle."},
};

static constexpr Entry OtherPasses[] = {
    {"clang-codegen",
     "Clang parses and checks the HLSL, and writes the first IR. A resource is "
     "still an object here, set up and accessed through calls of its methods."},

    {"dxstep-upgrade",
     "Rewrites the intrinsics and types of an older LLVM in today's spelling. "
     "LLVM itself upgrades none of the DirectX ones."},

    // The back end.
    {"strip-convergence-intrinsics",
     "Removes the tokens that told the optimizer which threads run together. "
     "DXIL has no way to write them."},
    {"dxil-finalize-linkage",
     "Makes every function internal unless it is an entry point or exported, "
     "and deletes the unused ones, so that DXIL offers only what was asked "
     "for."},
    {"dxil-mem-intrinsics",
     "Expands memcpy and memset into a load or store for each element. DXIL "
     "has neither, and later passes must see each access to a resource."},
    {"dxil-intrinsic-expansion",
     "Rewrites intrinsics that have no DXIL operation, such as lerp, pow and "
     "normalize, as arithmetic on those that have one."},
    {"dxil-data-scalarization",
     "Turns vectors in globals and stack slots into arrays. DXIL keeps no "
     "vectors in memory."},
    {"scalarizer",
     "Splits each vector operation into one for each component, because DXIL "
     "instructions work on scalars."},
    {"dxil-flatten-arrays",
     "Turns arrays of arrays into plain arrays and recomputes their indexes. "
     "DXIL allows one dimension only."},
    {"dxil-legalize",
     "Rewrites what DXIL's older IR cannot express, such as i8 arithmetic, "
     "freeze, fneg and 64-bit vector indexes."},
    {"dxil-prepare",
     "Drops attributes that DXIL does not know, and adds casts that carry a "
     "pointee type: DXIL is LLVM 3.7 bitcode, where pointers are typed."},
    {"dxil-pretty-printer",
     "Prints the listing: a table of the bindings, then the module."},
    {"dxil-write-bitcode",
     "Writes the module as LLVM 3.7 bitcode, with no container around it."},
    {"dxil-embed",
     "Writes the module as LLVM 3.7 bitcode and keeps the bytes in a global, "
     "which becomes the container's DXIL part."},
    {"dxil-globals",
     "Adds a global for each other part of the container: feature flags, hash, "
     "signatures, root signature and pipeline state. The runtime reads these "
     "without parsing the bitcode."},
    {"dxil-pdb",
     "Writes the debug information to a PDB file, if one was asked for."},
    {"dxil-assembly-printer",
     "Writes the globals that hold the container's parts, in order, behind a "
     "DXContainer header."},

    // Calls and globals.
    {"always-inline",
     "Copies the body of every function marked alwaysinline into its callers. "
     "Clang marks HLSL functions so, because a DXIL shader is one function."},
    {"inline",
     "Copies callees into their callers. This lets a handle be traced from its "
     "creation to each access, and leaves the one function that DXIL wants."},
    {"globaldce",
     "Deletes functions and globals that nothing refers to, so that they do "
     "not reach the DXIL."},
    {"globalopt",
     "Simplifies globals by how they are used: one that is never read goes, "
     "and one that a single function uses may become a local. Most handles "
     "leave memory this way."},
    {"ipsccp", "Propagates constants through branches and across calls, so "
               "that registers and indexes become literal operands."},
    {"deadargelim", "Removes arguments and results that no caller needs."},
    {"argpromotion", "Passes values in place of pointers to them, so that "
                     "less has to live in memory."},
    {"function-attrs",
     "Works out what each function can do, such as which memory it touches. "
     "Later passes rely on that to move or delete calls."},
    {"rpo-function-attrs",
     "Marks functions that cannot recurse, going from callers to callees."},
    {"inferattrs", "Adds the attributes that declared functions are known to "
                   "have, for later passes to rely on."},
    {"called-value-propagation",
     "Notes which functions an indirect call can reach."},
    {"constmerge", "Merges constant globals that hold the same value."},
    {"elim-avail-extern",
     "Drops function bodies that were kept only for inlining."},

    // Memory.
    {"sroa", "Splits local structs and arrays and turns the pieces into "
             "values. DXIL needs that for handles, which may not live in "
             "memory."},
    {"mem2reg", "Turns local variables into values, with a phi where paths "
                "meet. DXIL needs that for handles, which may not live in "
                "memory."},
    {"early-cse", "Reuses a value that was already computed or loaded. "
                  "Repeated handles and element pointers become one."},
    {"gvn", "Finds computations and loads that give a known value on every "
            "path, and reuses it, which saves resource accesses."},
    {"dse", "Deletes stores that nothing reads. After handles are forwarded, "
            "that clears away their copies in stack slots."},
    {"memcpyopt", "Removes or merges copies of memory, which DXIL would have "
                  "to do element by element."},
    {"mldst-motion", "Merges stores to one address on both sides of a branch "
                     "into one after it."},
    {"infer-alignment",
     "Raises the alignment of loads and stores to what can be proved."},

    // Instructions.
    {"instcombine",
     "Rewrites small groups of instructions into simpler, standard forms. It "
     "also folds constants and drops dead code, so less has to be lowered."},
    {"aggressive-instcombine",
     "Simplifies longer patterns that are too costly for instcombine to seek."},
    {"instsimplify", "Replaces instructions whose result is already at hand."},
    {"reassociate", "Reorders sums and products so that constants meet and "
                    "common parts can be shared."},
    {"sccp", "Propagates constants, and deletes the branches that they decide, "
             "along with any resource access in them."},
    {"correlated-propagation",
     "Uses the range that a value must lie in to simplify comparisons and to "
     "mark arithmetic that cannot overflow."},
    {"constraint-elimination",
     "Removes comparisons that follow from earlier conditions."},
    {"adce", "Deletes every instruction that no side effect depends on."},
    {"bdce", "Deletes computations of bits that nothing uses."},
    {"dce", "Deletes instructions whose result is unused."},
    {"float2int", "Does floating-point arithmetic with integers where the "
                  "result is the same."},
    {"div-rem-pairs", "Lets a division and a remainder of the same operands "
                      "share their work."},
    {"vector-combine", "Simplifies shuffles, inserts and extracts, which "
                       "leaves less for the scalarizer to split."},
    {"slp-vectorizer", "Joins similar scalar operations into vector ones, "
                       "where the target gains by it."},
    {"lower-expect", "Turns hints on likely values into branch weights."},

    // Control flow.
    {"simplifycfg", "Merges blocks, deletes unreachable ones and turns short "
                    "branches into selects, so that fewer threads diverge."},
    {"jump-threading", "Sends a path straight to where a later branch is known "
                       "to take it."},
    {"speculative-execution", "Moves cheap instructions out of a branch, so "
                              "that it may become a select."},
    {"tailcallelim", "Marks calls that use none of the caller's stack as "
                     "\"tail\". DXIL does not need it; it is part of the "
                     "standard pipeline."},

    // Loops.
    {"loop-simplify", "Gives each loop one way in, one back edge and exits of "
                      "its own, as the loop passes expect."},
    {"lcssa", "Adds a phi at a loop's exit for each value used after it, as "
              "the loop passes expect."},
    {"loop-rotate", "Moves a loop's test to its end, which prepares it for "
                    "hoisting and unrolling."},
    {"licm", "Moves work that is the same in every iteration, such as a "
             "cbuffer load, out of the loop."},
    {"loop-instsimplify", "Replaces instructions in a loop whose result is "
                          "already at hand."},
    {"loop-simplifycfg", "Merges and deletes blocks within a loop."},
    {"simple-loop-unswitch", "Moves a branch that is the same in every "
                             "iteration outside the loop."},
    {"indvars", "Puts loop counters in a standard form, and computes their "
                "final values where it can."},
    {"loop-idiom", "Replaces a loop that fills or copies memory with one "
                   "intrinsic."},
    {"loop-deletion", "Deletes loops that have no effect."},
    {"loop-unroll-full",
     "Replaces a loop of known length with copies of its body. Indexes become "
     "constants, so local arrays can leave memory."},
    {"loop-unroll", "Repeats a loop's body, so that it branches less often."},
    {"loop-vectorize", "Runs several iterations at once with vectors, where "
                       "the target gains by it."},
    {"loop-sink", "Moves work back into a loop that rarely needs it."},
    {"verify", "Checks that the IR is well formed."},
};

static StringRef findDescription(ArrayRef<Entry> Entries, StringRef Pass) {
  for (const Entry &E : Entries)
    if (E.Pass == Pass)
      return E.Description;
  return {};
}

PassNote dxstep::describePass(StringRef Pass) {
  // Parameters, as in "sroa<modify-cfg>", do not change what a pass is for.
  Pass = Pass.split('<').first;
  if (StringRef Text = findDescription(ResourcePasses, Pass); !Text.empty())
    return {Text, /*Resource=*/true};
#define PASS(Name, IsResource, Text)                                           \
  if (Pass == (Name))                                                          \
    return {Text, IsResource};
#include "pipeline/DXCPasses.def"
  return {findDescription(OtherPasses, Pass), /*Resource=*/false};
}
