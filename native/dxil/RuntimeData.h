// The RDAT part, which a library has in place of ISG1, OSG1 and PSV0. It tells
// the runtime what each function needs, so that nobody has to read the bitcode.

#ifndef DXSTEP_DXIL_RUNTIMEDATA_H
#define DXSTEP_DXIL_RUNTIMEDATA_H

#include "llvm/IR/Module.h"
#include "llvm/Support/DXILABI.h"

namespace dxstep {

/// A piece of a ray-tracing pipeline's state that the source declares. Only the
/// RDAT part holds it, and not the module.
struct Subobject {
  /// What follows its kind and its name: a letter for each field.
  ///   n a number    s a string    l a list of strings    b bytes
  struct Form {
    uint32_t Kind;
    llvm::StringLiteral Name, Fields;
  };
  static llvm::ArrayRef<Form> forms();
  /// Null for an unknown kind.
  static const Form *formOf(uint32_t Kind);

  uint32_t Kind = 0;
  std::string Name;
  std::vector<uint32_t> Numbers;
  /// The strings, and then the list; or the bytes of a root signature.
  std::vector<std::string> Strings;

  bool operator==(const Subobject &) const = default;
};

struct RuntimeData {
  struct Binding {
    enum Flag : uint8_t {
      GloballyCoherent = 1,
      Counter = 2,
      RasterizerOrdered = 4,
      WideAtomics = 16
    };

    std::string Name;
    llvm::dxil::ResourceClass Class;
    llvm::dxil::ResourceKind Kind;
    /// Space and First are UINT32_MAX if they are left to the linker.
    uint32_t ID, Space, First, Last, Flags;

    bool operator==(const Binding &) const = default;
  };

  struct Export {
    std::string Name, PlainName;
    /// Indexes into Resources.
    std::vector<uint32_t> Resources;
    /// The functions that it calls and that the library does not define.
    std::vector<std::string> Imports;
    /// DXIL's number for its stage, which is that of "library" for a function
    /// that is no entry point.
    uint32_t Kind = 0;
    uint32_t PayloadBytes = 0, AttributeBytes = 0;
    /// As in SFI0.
    uint64_t Features = 0;
    /// A bit for each stage that may call it.
    uint32_t Stages = 0;
    /// The least shader model that it needs.
    uint8_t Major = 6, Minor = 0;
    uint8_t LeastLanes = 0, MostLanes = 0;

    bool operator==(const Export &) const = default;
  };

  std::vector<Binding> Resources;
  std::vector<Export> Functions;
  std::vector<Subobject> Subobjects;
  /// Those of all the functions, in the order of their declarations.
  std::vector<std::string> Imports;
  /// From validator 1.8 on, a function's record holds its wave size.
  bool HasLanes = true;
  /// It has tables that are not read, such as those of work graphs.
  bool HasNodes = false;

  static llvm::Expected<RuntimeData> read(llvm::StringRef Part);
  /// DXC's validator wants exactly these bytes, in this order.
  std::string write() const;
};

struct Resource;

/// Takes the register out of the record of \p R, and perhaps its space.
void leaveToLinker(const Resource &R, bool WithSpace);
/// UINT32_MAX if it is left to the linker.
uint32_t recordedSpace(const Resource &R);

/// What the RDAT part of a lowered library must say.
RuntimeData describeLibrary(const llvm::Module &M,
                            llvm::ArrayRef<Subobject> Subobjects);

} // namespace dxstep

#endif
