// The resource classes that dxstep declares, in place of Clang's or beside
// them.

#ifndef DXSTEP_EXTENSIONS_RESOURCES_CLASSES_H
#define DXSTEP_EXTENSIONS_RESOURCES_CLASSES_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/DXILABI.h"
#include <memory>
#include <optional>

namespace clang {
class ASTConsumer;
class Preprocessor;
class Sema;
} // namespace clang

namespace llvm {
class Module;
} // namespace llvm

namespace dxstep {

struct ResourceClassInfo {
  enum class Access : uint8_t { Read, Write, Ordered };

  llvm::StringLiteral Name;
  llvm::dxil::ResourceKind Kind;
  Access Allows;
  /// The class's base, a template in one of the prelude's files.
  llvm::StringLiteral Methods;
};

const ResourceClassInfo *findResourceClass(llvm::StringRef Name);

inline bool isFeedback(llvm::dxil::ResourceKind Kind) {
  return Kind == llvm::dxil::ResourceKind::FeedbackTexture2D ||
         Kind == llvm::dxil::ResourceKind::FeedbackTexture2DArray;
}

/// Has the classes declared when \p S is initialised.
void addResourceClasses(clang::Sema &S);

/// What a declaration says of its resource, and Clang's IR does not.
struct ResourceTraits {
  enum class Normalized : uint8_t { No, Signed, Unsigned };

  /// Invalid if Clang's type is right.
  llvm::dxil::ResourceKind Kind = llvm::dxil::ResourceKind::Invalid;
  unsigned Samples = 0;
  bool GloballyCoherent = false;
  Normalized Norm = Normalized::No;
  /// Set for a tbuffer or a TextureBuffer.
  std::optional<uint32_t> TextureBufferBytes;

  bool hasModifiers() const {
    return GloballyCoherent || Norm != Normalized::No;
  }
};

/// By the name that a resource's binding has in the IR.
using TraitsByName = llvm::StringMap<ResourceTraits>;

/// Resources in two namespaces may have one name. Each then has this key, made
/// of the first two operands of its binding.
std::string distinctName(llvm::StringRef Name, bool IsImplicit, unsigned First,
                         unsigned Second);

/// Adds the classes, and fills \p Traits for the resources that have any.
std::unique_ptr<clang::ASTConsumer>
createResourceConsumer(clang::Preprocessor &PP, TraitsByName &Traits);

void applyKinds(llvm::Module &M, const TraitsByName &Traits);
void applyModifiers(llvm::Module &M, const TraitsByName &Traits);

} // namespace dxstep

#endif
