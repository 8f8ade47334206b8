// The types and values that the records of bitcode refer to by number. Of a
// value only its type is kept, in which a pointer says what it points to.

#ifndef DXSTEP_VALIDATE_BITCODE_TABLES_H
#define DXSTEP_VALIDATE_BITCODE_TABLES_H

#include "validate/bitcode/Bitcode.h"
#include "llvm/IR/TypedPointerType.h"
#include <map>

namespace dxstep::validate::bitcode {

struct Record {
  unsigned Code = 0;
  llvm::SmallVector<uint64_t, 8> Fields;

  /// 0 past the end.
  uint64_t operator[](size_t I) const {
    return I < Fields.size() ? Fields[I] : 0;
  }
};

struct Entry {
  /// Null after a flaw. It then fits anywhere, so that one flaw makes no more.
  llvm::Type *Ty = nullptr;
  /// Of an integer constant.
  uint64_t Number = 0;
  bool IsMarker = false;
  /// A constant's, until an instruction that uses it gives it a position.
  std::string Flaw = {};
};

/// Each function that returns a string returns a flaw, or nothing.
class Tables {
public:
  /// Null if there is none.
  llvm::Type *type(uint64_t ID) const {
    return ID < Types.size() ? Types[ID] : nullptr;
  }
  Entry value(uint64_t ID) const {
    return ID < Values.size() ? Values[ID] : Entry();
  }

  std::string addType(const Record &R);
  void addConstants(llvm::ArrayRef<Record> Block);
  /// Drops the values from \p First on, and reports the flaws left in them.
  void dropValues(size_t First);

  llvm::LLVMContext Context;
  std::vector<Entry> Values;
  std::vector<Flaw> Flaws;

private:
  llvm::Type *makeType(const Record &R);
  llvm::Type *typeOrLaterStruct(uint64_t ID);
  std::string checkConstant(const Record &R, size_t ID);

  std::vector<llvm::Type *> Types;
  std::map<uint64_t, llvm::StructType *> LaterStructs;
  std::string NextName;
};

/// Null unless \p Ty is a pointer.
llvm::Type *pointeeOf(llvm::Type *Ty);
llvm::Type *pointerTo(llvm::Type *Pointee, unsigned AddressSpace);

/// The type of a member or an element; null if there is none.
llvm::Type *memberOf(llvm::Type *Ty, uint64_t Index);

/// The type of a getelementptr's result.
llvm::Type *addressOf(llvm::Type *Base, llvm::ArrayRef<uint64_t> Indices);

std::string checkType(llvm::Type *Given, llvm::Type *Wanted);
/// For a getelementptr or an access that takes \p Pointer for one to \p Named.
std::string checkPointee(llvm::Type *Pointer, llvm::Type *Named);

} // namespace dxstep::validate::bitcode

#endif
