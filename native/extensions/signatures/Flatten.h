// Breaks an entry point's parameters and result into signature elements.

#ifndef DXSTEP_EXTENSIONS_SIGNATURES_FLATTEN_H
#define DXSTEP_EXTENSIONS_SIGNATURES_FLATTEN_H

#include "dxil/SystemValues.h"
#include "extensions/signatures/Markup.h"
#include "extensions/signatures/Signatures.h"

namespace clang {
class DeclaratorDecl;
class QualType;
} // namespace clang

namespace dxstep {

/// One scalar of a parameter or of the result.
struct Component {
  /// An HLSL expression for it, such as `input.uv[1]`.
  std::string Access;
  llvm::dxil::ElementType Type;
  /// The system value, if an operation of its own reads it.
  const SystemValue *ReadBy;
  unsigned Element, Row, Column;
};

/// The inputs, or the outputs, of one entry point.
struct Interface {
  Place Where;
  Signature Elements;
  std::vector<Component> Components;
  /// The declaration behind each element.
  std::vector<const clang::DeclaratorDecl *> Sources;
  /// Where each element lies within the value that it came from.
  std::vector<PlacedElement> Placed;
  /// These two hold for the values that are added next.
  bool IsPerVertex = false;
  unsigned Stream = 0;
};

/// Always false.
bool reportError(const clang::DeclaratorDecl &Decl, const llvm::Twine &Message);

/// Adds a value called \p Name, which \p Decl declares. Reports any error.
bool flatten(Interface &Into, const clang::DeclaratorDecl &Decl,
             clang::QualType Type, const std::string &Name,
             const Markup &Marks);

/// Checks that no semantic is used twice, and packs. Reports any error.
bool finish(Interface &Complete);

} // namespace dxstep

#endif
