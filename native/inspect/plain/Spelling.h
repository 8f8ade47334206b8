// How the plain form spells types, resources, symbols and numbers.

#ifndef DXSTEP_INSPECT_PLAIN_SPELLING_H
#define DXSTEP_INSPECT_PLAIN_SPELLING_H

#include "dxil/Resources.h"

namespace dxstep::plain {

/// Such as "float4", "int[8]" or "RWBuffer<float>".
std::string spellType(llvm::Type *Ty, const llvm::DataLayout &DL);
/// Such as "{float3, float}".
std::string spellFields(const llvm::StructType &Ty, const llvm::DataLayout &DL);
/// Whether \p Ty is Clang's class for a resource, which holds only handles.
bool wrapsHandle(const llvm::StructType &Ty);

/// Such as "uint3".
std::string spellElement(llvm::dxil::ElementType Format, unsigned Count);
/// Such as "Texture2D<float4>".
std::string spellResource(const Resource &R, const llvm::DataLayout &DL);
/// Such as "u2–u4 space 1", or "t?" while it has no register.
std::string spellRegisters(const Resource &R);

/// Demangled, and without its parameters or its "@".
std::string spellSymbol(const llvm::GlobalValue &G);
/// The fewest digits that read back as \p Number.
std::string spellFloat(const llvm::APFloat &Number);
/// "x" for 0, and so on; past "w", the number.
std::string spellComponent(uint64_t Index);
/// \p Name with anything that would break a line or a word escaped.
std::string spellName(llvm::StringRef Name);

} // namespace dxstep::plain

#endif
