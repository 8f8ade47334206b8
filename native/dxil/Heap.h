// How a resource from a descriptor heap looks in the IR.
//
// LLVM's passes know only bound resources. So until they are done, it poses as
// an unbounded array in a space that Direct3D reserves:
//
//   %h = call @llvm.dx.resource.handlefrombinding(i32 -16, ..., i32 %index,
//                                                 ptr @"heap.albedo")
// Then it becomes what DXIL has, and the call takes over the name:
//   %heap.albedo. = call @dx.op.createHandleFromHeap(i32 218, i32 %index, ...)
//   %h = call @dx.op.annotateHandle(i32 216, %heap.albedo., ...)

#ifndef DXSTEP_DXIL_HEAP_H
#define DXSTEP_DXIL_HEAP_H

#include "dxil/Resources.h"
#include "dxil/RootSignature.h"

namespace dxstep {

inline constexpr uint32_t HeapSpace = 0xFFFFFFF0;
inline constexpr llvm::StringLiteral HeapPrefix = "heap.";

/// Whether \p V is a call of handlefrombinding that stands for a heap's.
bool isHeapBinding(const llvm::Value &V);

/// Whether \p V makes a handle from a heap, as a placeholder or in DXIL.
bool isHeapCreation(const llvm::Value &V);

/// Whether NonUniformResourceIndex went into \p Index. LLVM decides the same
/// way for an array of resources.
bool isMarkedNonUniform(const llvm::Value &Index);

llvm::dxil::ResourceClass classOf(HandleProperties Given);

/// The resources that the calls of createHandleFromHeap make.
std::vector<Resource> readHeapCreations(const llvm::Module &M);

/// The index of \p R, if every call that makes it has the same constant.
std::optional<uint32_t> findConstantIndex(const Resource &R);

/// The flag that \p Root needs for \p R and lacks, as HLSL spells it.
std::optional<std::string> findMissingFlag(const RootSignature &Root,
                                           const Resource &R);

} // namespace dxstep

#endif
