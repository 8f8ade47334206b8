// Clang's types, as the DeclarationsFile gives them.

#ifndef DXSTEP_FRONTEND_TYPES_H
#define DXSTEP_FRONTEND_TYPES_H

#include "api/Declarations.h"
#include "clang/AST/DeclCXX.h"

namespace dxstep {

class TypeDescriber {
public:
  /// With \p IsPlaced, it also gives the sizes and offsets of Clang's layout,
  /// which holds everywhere but in a cbuffer.
  TypeDescriber(clang::ASTContext &AST, bool IsPlaced)
      : AST(AST), IsPlaced(IsPlaced) {}

  /// These two give nothing for a type that takes no bytes.
  std::optional<api::DeclaredType> describeType(clang::QualType Ty);
  std::optional<api::DeclaredMember> describeMember(const clang::ValueDecl &D,
                                                    clang::QualType Ty);

  /// As people write it: float3 for vector<float, 3>.
  std::string spell(clang::QualType Ty) const;
  api::Declared locate(clang::SourceLocation At) const;

private:
  void addFields(const clang::CXXRecordDecl &Record, uint64_t Start,
                 std::vector<api::DeclaredMember> &Fields);
  void placeField(const clang::FieldDecl &Field, uint64_t Start,
                  api::DeclaredMember &Entry) const;
  void describeNumbers(clang::QualType Ty, api::DeclaredType &Entry) const;

  clang::ASTContext &AST;
  bool IsPlaced;
  /// Structs nested in pairs double with each level, so their fields are
  /// counted. No cbuffer that a device accepts holds more.
  int FieldsLeft = 1 << 15;
};

} // namespace dxstep

#endif
