#include "extensions/defects/Table.h"

using namespace llvm;

namespace dxstep::defects {

ArrayRef<KnownDefect> allDefects() {
  using enum api::DefectEffect;
  static constexpr KnownDefect Rows[] = {
      {.Id = "vector-true",
       .Effect = Wrong,
       .Sentence = "Clang gives -1 where a comparison of vectors is true, and "
                   "DXC gives 1. Cast it to a vector of bool first.",
       .InSource = findVectorTruths},

      {.Id = "vector-compound-assignment",
       .Effect = Wrong,
       .Sentence = "Clang converts the right side of {0} to the vector's type "
                   "first, and DXC computes in the type common to both sides.",
       .InSource = findCutOperands},

      {.Id = "bool-vector-arithmetic",
       .Effect = Wrong,
       .Sentence = "Clang computes {0} on a vector of bool in one bit, and DXC "
                   "in integers.",
       .InSource = findBoolArithmetic},

      {.Id = "matrix-product",
       .Effect = Wrong,
       .Sentence = "Clang takes {0} between matrices for mul, and DXC "
                   "multiplies component by component.",
       .InSource = findMatrixProducts},

      {.Id = "matrix-order",
       .Effect = Wrong,
       .Sentence = "Clang copies between a row_major and a column_major matrix "
                   "without reordering, so the components change places.",
       .InSource = findMixedOrders},

      {.Id = "matrix-row-swizzle",
       .Effect = Wrong,
       .Sentence =
           "In a swizzle of a matrix's row, Clang forgets row_major if "
           "the row is a constant, and an earlier swizzle if it is not.",
       .InSource = findRowSwizzles},

      {.Id = "matrix-row-component",
       .Effect = Wrong,
       .Sentence =
           "Clang gives a vector of one for a component of a matrix's "
           "row, which leaves the IR ill-typed. Write m[i][0] for m[i].x.",
       .InSource = findRowComponents},

      {.Id = "cbuffer-member-matrix",
       .Effect = Wrong,
       .Sentence = "Clang reads the matrix '{0}', a member of a struct in a "
                   "cbuffer, as if its rows of 16 bytes had no padding.",
       .InSource = findMemberMatrices},

      {.Id = "matrix-splat",
       .Effect = Wrong,
       .Sentence =
           "Clang fills this matrix with the bits of a number of another "
           "type, without converting it.",
       .InSource = findMatrixSplats},

      {.Id = "raw-matrix-load",
       .Effect = Wrong,
       .Sentence =
           "Clang reads this matrix column by column. From a "
           "ByteAddressBuffer, DXC reads one that is in no struct row by row.",
       .InSource = findRawMatrixLoads},

      {.Id = "status-load",
       .Effect = Wrong,
       .Sentence = "Clang loses the struct or array that a Load with a status "
                   "reads, so its value is undefined.",
       .InSource = findStatusLoads},

      {.Id = "bool-matrix",
       .Effect = Wrong,
       .Sentence =
           "Clang takes the bools of a matrix for one bit in some places "
           "and for 32 in others, which leaves the IR ill-typed.",
       .InSource = findBoolMatrices},

      {.Id = "bool-vector-argument",
       .Effect = Wrong,
       .Sentence = "Clang makes the copy of this out argument too small for a "
                   "vector of bool, so components are lost.",
       .InSource = findBoolArguments},

      {.Id = "discarded-cast",
       .Effect = Wrong,
       .Sentence = "Clang stores the unused result of this cast at address 0, "
                   "so the optimizer drops the code around it.",
       .InSource = findDiscardedCasts},

      {.Id = "short-circuit",
       .Effect = Wrong,
       .Sentence = "Before HLSL 2021, {0} evaluates all its operands. Clang "
                   "skips one here, and its side effect with it.",
       .InSource = findSkippedEffects},

      {.Id = "loop-scope",
       .Effect = Wrong,
       .Sentence = "Before HLSL 2021, '{0}' is still the variable of the loop "
                   "above. Clang takes an outer one.",
       .InSource = findEndedScopes},

      {.Id = "double-literal",
       .Effect = Differs,
       .Sentence = "Clang rounds this number to a float before it makes a "
                   "double of it, and DXC does not. Give it the suffix L.",
       .InSource = findRoundedLiterals},

      {.Id = "integer-literal",
       .Effect = Wrong,
       .Sentence =
           "Clang does this arithmetic on numbers without a suffix in 32 "
           "bits, and DXC in 64. Give one of them the suffix LL.",
       .InSource = findWrappedLiterals},

      {.Id = "wide-sizeof",
       .Effect = Differs,
       .Sentence = "Clang's sizeof has 64 bits and DXC's has 32, so this "
                   "arithmetic does not wrap alike. Cast the size to uint.",
       .InSource = findWideSizes},

      {.Id = "bool-in-buffer",
       .Effect = Differs,
       .Sentence = "Clang assumes that a bool in a buffer is 0 or 1, and DXC "
                   "takes any other word for true as well.",
       .InSource = findBoolLoads},

      {.Id = "const-global",
       .Effect = Wrong,
       .Sentence =
           "Clang takes '{0}' for a constant, and DXC ignores its initializer "
           "and reads it from a cbuffer. A constant is 'static const'.",
       .InSource = findConstGlobals},

      {.Id = "namespace-global",
       .Effect = Wrong,
       .Sentence = "Clang leaves '{0}' out of $Globals, because it is in a "
                   "namespace, so the application cannot give it a value.",
       .InSource = findNamespaceGlobals},

      {.Id = "cbuffer-without-constants",
       .Effect = Wrong,
       .Sentence = "Clang never defines '{0}', because the cbuffer around it "
                   "has no constants.",
       .InSource = findLostDefinitions},

      {.Id = "pack-matrix",
       .Effect = Wrong,
       .Sentence = "Clang ignores #pragma pack_matrix, so it lays out '{0}' "
                   "transposed. The options -Zpr and -Zpc do work.",
       .InSource = findIgnoredPackings},

      {.Id = "cbuffer-bit-fields",
       .Effect = Wrong,
       .Sentence =
           "In a cbuffer, Clang gives the bit-field '{0}' a word of its "
           "own, and DXC lets bit-fields share one.",
       .InSource = findBitFields},

      {.Id = "struct-padding",
       .Effect = Wrong,
       .Sentence = "Clang puts no padding into '{0}', and DXC aligns each "
                   "member to the size of its scalars.",
       .InSource = findMissingPadding},

      {.Id = "include-order",
       .Effect = Wrong,
       .Sentence = "DXC would include '{0}', as it first searches the folders "
                   "of the including files. Clang takes another file.",
       .InSource = findOtherIncludes},

      {.Id = "ieee-strict",
       .Effect = Wrong,
       .Sentence = "Clang ignores -Gis, and still lets LLVM reorder and fold "
                   "floating-point arithmetic.",
       .InSource = findFastArithmetic},

      {.Id = "early-depth-stencil",
       .Effect = Wrong,
       .Sentence = "Clang ignores [earlydepthstencil] on '{0}', so the depth "
                   "test may come after the shader.",
       .Repair = "dxstep-shader-flags",
       .InSource = findEarlyDepthStencil},

      {.Id = "moved-derivative",
       .Effect = Differs,
       .Sentence =
           "The optimizer moves this sample or derivative into a branch. "
           "It is undefined where only part of a quad takes that branch.",
       .Pass = "instcombine",
       .Repair = "dxstep-derivatives",
       .ByOptimizer = findMovedDerivatives},

      {.Id = "cbuffer-row",
       .Effect = Wrong,
       .Sentence = "LLVM reads the wrong place in a cbuffer: it takes a "
                   "run-time index for a number of rows, whatever the size of "
                   "an element, and cannot step back from one.",
       .Pass = "dxil-resource-access",
       .Repair = "dxstep-count-rows",
       .BeforePass = findMisreadRows},

      {.Id = "buffer-array-index",
       .Effect = Wrong,
       .Sentence =
           "LLVM multiplies a run-time index into an element of '{0}' by "
           "the size of the whole array, and not by that of one item.",
       .Pass = "dxil-resource-access",
       .Repair = "dxstep-resource-access",
       .BeforePass = findMisscaledIndices},

      {.Id = "typed-first-component",
       .Effect = Invalid,
       .Sentence = "LLVM loads a whole element of '{0}' where its first "
                   "component or another type is wanted, which leaves the IR "
                   "ill-typed.",
       .Pass = "dxil-resource-access",
       .Repair = "dxstep-resource-access",
       .BeforePass = findPartialLoads},

      {.Id = "wide-raw-access",
       .Effect = Wrong,
       .Sentence = "Before shader model 6.3, LLVM takes the address of x and y "
                   "for z and w too, in a 64-bit vector of '{0}'.",
       .Issue = "https://github.com/llvm/llvm-project/issues/223558",
       .Pass = "dxil-intrinsic-expansion",
       .Repair = "dxstep-split-wide-accesses",
       .BeforePass = findHalvedAccesses},

      {.Id = "flatten-arrays-index",
       .Effect = Wrong,
       .Sentence = "LLVM takes the wrong element of '{0}': it counts an index "
                   "once where the address has it twice, as in A[i][i].",
       .Pass = "dxil-flatten-arrays",
       .Repair = "dxstep-merge-offsets",
       .BeforePass = findRepeatedIndices},

      {.Id = "flatten-arrays-step-back",
       .Effect = Differs,
       .Sentence = "LLVM turns the step back in an index of '{0}', as in i - "
                   "1, into a huge step forward. That is right only where "
                   "addresses wrap at 32 bits.",
       .Pass = "dxil-flatten-arrays",
       .Repair = "dxstep-merge-offsets",
       .BeforePass = findStepsBack},

      {.Id = "struct-offset",
       .Effect = Wrong,
       .Sentence =
           "LLVM loses the offset of a member of '{0}', and reaches the "
           "wrong one.",
       .Pass = "dxil-legalize",
       .Repair = "dxstep-flatten-structs",
       .BeforePass = findLostOffsets},

      {.Id = "switch-first-case",
       .Effect = Wrong,
       .Sentence = "This switch covers every value. LLVM makes its first case "
                   "the default too, and loses the values that it assigns.",
       .Pass = "dxil-legalize",
       .Repair = "dxstep-widen-switches",
       .BeforePass = findLostCases},

      {.Id = "byte-truncation",
       .Effect = Wrong,
       .Sentence = "The optimizer does this arithmetic in 8 bits. LLVM widens "
                   "it again, and forgets to drop the upper bits.",
       .Pass = "dxil-legalize",
       .Repair = "dxstep-widen-integers",
       .BeforePass = findUncutBytes},

      {.Id = "short-truncation",
       .Effect = Differs,
       .Sentence = "The optimizer does this arithmetic in 16 bits. Without "
                   "-enable-16bit-types a driver may keep the upper bits.",
       .Pass = "dxil-legalize",
       .Repair = "dxstep-widen-integers",
       .BeforePass = findUncutShorts},

      {.Id = "misplaced-phi",
       .Effect = Invalid,
       .Sentence = "To index a vector at run time, LLVM stores it between two "
                   "phis, where no instruction may stand.",
       .Pass = "dxil-data-scalarization",
       .Repair = "dxstep-group-phis",
       .InResult = findMisplacedPhis},

      {.Id = "odd-integer-width",
       .Effect = Invalid,
       .Sentence = "LLVM leaves a value of type {0}, which DXIL lacks.",
       .Pass = "dxil-legalize",
       .Repair = "dxstep-widen-integers",
       .InResult = findOddIntegers},

      {.Id = "vector-cast",
       .Effect = Invalid,
       .Sentence = "The optimizer casts between a number and a vector of its "
                   "bits here, and LLVM leaves that vector, which DXIL lacks.",
       .Pass = "dxil-legalize",
       .Repair = "dxstep-widen-integers",
       .InResult = findVectorCasts},

      {.Id = "variable-choice",
       .Effect = Invalid,
       .Sentence = "The optimizer chooses between two addresses here, and in "
                   "DXIL each access must name its variable.",
       .Pass = "dxil-legalize",
       .Repair = "dxstep-split-resource-choices",
       .InResult = findAddressChoices},

      {.Id = "resource-choice",
       .Effect = Invalid,
       .Sentence =
           "The optimizer merges accesses through two handles here, and "
           "in DXIL each access must name its resource.",
       .Pass = "dxil-resource-access",
       .Repair = "dxstep-split-resource-choices",
       .InResult = findResourceChoices},

      {.Id = "struct-variable",
       .Effect = Invalid,
       .Sentence = "LLVM leaves the structs in '{0}', and casts their "
                   "addresses, which DXIL does not allow.",
       .Pass = "dxil-flatten-arrays",
       .Repair = "dxstep-flatten-structs",
       .InResult = findStructVariables},

      {.Id = "access-type",
       .Effect = Invalid,
       .Sentence = "LLVM accesses '{0}' through a pointer to a type of another "
                   "size, which DXIL does not allow.",
       .Pass = "dxil-legalize",
       .Repair = "dxstep-retype-accesses",
       .InResult = findResizedAccesses},

      {.Id = "leftover-vector",
       .Effect = Invalid,
       .Sentence = "LLVM leaves a vector here, and DXIL has none before shader "
                   "model 6.9.",
       .Issue = "https://github.com/llvm/llvm-project/issues/217777",
       .Pass = "dxil-op-lower",
       .Repair = "dxstep-op-lower",
       .InResult = findVectors},

      {.Id = "leftover-struct",
       .Effect = Invalid,
       .Sentence = "LLVM builds a struct with insertvalue here, as it does for "
                   "an overflow check, and DXIL lacks that instruction.",
       .Pass = "dxil-intrinsic-expansion",
       .Repair = "dxstep-op-lower",
       .InResult = findBuiltStructs},

      {.Id = "undefined-operand",
       .Effect = Invalid,
       .Sentence = "LLVM computes with undef where a variable is set on some "
                   "paths only, and DXIL forbids that.",
       .Pass = "dxil-legalize",
       .Repair = "dxstep-op-lower",
       .InResult = findUndefinedOperands},

      {.Id = "library",
       .Effect = Invalid,
       .Sentence = "LLVM writes a library as if it were a shader: without "
                   "createHandleForLib, and without the RDAT part.",
       .Issue = "https://github.com/llvm/wg-hlsl/issues/123",
       .Pass = "dxil-op-lower",
       .Repair = "dxstep-library-handles",
       .InModule = findLibrary},

      {.Id = "unused-variable",
       .Effect = Invalid,
       .Sentence = "LLVM leaves '{0}' in the module although nothing uses it, "
                   "which DXIL does not allow.",
       .Pass = "dxil-prepare",
       .Repair = "dxstep-drop-variables",
       .InModule = findUnusedVariables},

      {.Id = "shader-flags",
       .Effect = Differs,
       .Sentence = "LLVM's rules and DXC's disagree on whether this code needs "
                   "the shader flag {0}.",
       .Pass = "dxil-translate-metadata",
       .Repair = "dxstep-settle-flags",
       .InModule = findFlags},

      {.Id = "validator-version",
       .Effect = Invalid,
       .Sentence = "IR without dx.valver is for validator 1.0, and LLVM gives "
                   "it the newest PSV0 part.",
       .Pass = "dxil-globals",
       .Repair = "dxstep-validator-version",
       .InModule = findMissingVersion},

      {.Id = "atomic-record",
       .Effect = Invalid,
       .Sentence = "LLVM writes the atomic operation on '{0}' with a record "
                   "code that DXIL lacks.",
       .Issue = "https://github.com/llvm/llvm-project/issues/217196",
       .Pass = "dxil-embed",
       .Repair = "dxstep-recode-atomics",
       .InResult = findAtomics},
  };
  return Rows;
}

} // namespace dxstep::defects
