#include "frontend/Types.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/MatrixUtils.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace dxstep;

api::Declared TypeDescriber::locate(SourceLocation At) const {
  const SourceManager &Sources = AST.getSourceManager();
  PresumedLoc Place = Sources.getPresumedLoc(At);
  if (Place.isInvalid())
    return {};
  return {
      .File =
          llvm::sys::path::remove_leading_dotslash(Place.getFilename()).str(),
      .Line = Place.getLine()};
}

std::string TypeDescriber::spell(QualType Ty) const {
  if (!AST.getLangOpts().HLSL)
    return Ty.getUnqualifiedType().getAsString(AST.getPrintingPolicy());
  if (const auto *Vector = Ty->getAs<VectorType>())
    return spell(Vector->getElementType()) +
           std::to_string(Vector->getNumElements());
  if (const auto *Matrix = Ty->getAs<ConstantMatrixType>())
    return llvm::formatv("{0}{1}x{2}", spell(Matrix->getElementType()),
                         Matrix->getNumRows(), Matrix->getNumColumns());
  if (const TagDecl *Tag = Ty->getAsTagDecl()) {
    const TypedefNameDecl *Alias = Tag->getTypedefNameForAnonDecl();
    StringRef Name = Alias ? Alias->getName() : Tag->getName();
    return Name.empty() ? "struct" : Name.str();
  }
  QualType Scalar(Ty.getCanonicalType().getTypePtr(), 0);
  if (Scalar == AST.UnsignedIntTy)
    return "uint";
  if (Scalar->isIntegerType() && AST.getTypeSize(Scalar) != 32 &&
      !Scalar->isBooleanType())
    return llvm::formatv("{0}int{1}_t",
                         Scalar->isUnsignedIntegerType() ? "u" : "",
                         AST.getTypeSize(Scalar));
  return Scalar.getAsString(AST.getPrintingPolicy());
}

void TypeDescriber::placeField(const FieldDecl &Field, uint64_t Start,
                               api::DeclaredMember &Entry) const {
  if (!Field.isBitField()) {
    if (IsPlaced)
      Entry.Offset = Start + AST.getFieldOffset(&Field) / 8;
    return;
  }
  const uint64_t Bit = AST.getFieldOffset(&Field);
  // Stock Clang gives each bit-field a word of a cbuffer.
  const bool Shares = IsPlaced || Field.getParent()->isMsStruct(AST);
  const uint64_t First = Shares ? Bit % AST.getTypeSize(Field.getType()) : 0;
  Entry.Bits = {.First = First, .Width = Field.getBitWidthValue()};
  Entry.SharesWord = Shares && (First || Field.isZeroLengthBitField());
  if (IsPlaced)
    Entry.Offset = Start + (Bit - First) / 8;
}

void TypeDescriber::addFields(const CXXRecordDecl &Record, uint64_t Start,
                              std::vector<api::DeclaredMember> &Fields) {
  if (!Record.hasDefinition() || --FieldsLeft < 0)
    return;
  for (const CXXBaseSpecifier &Base : Record.bases()) {
    const CXXRecordDecl *Parent = Base.getType()->getAsCXXRecordDecl();
    if (!Parent || Base.isVirtual())
      continue;
    const CharUnits At =
        IsPlaced ? AST.getASTRecordLayout(&Record).getBaseClassOffset(Parent)
                 : CharUnits::Zero();
    addFields(*Parent, Start + At.getQuantity(), Fields);
  }
  for (const FieldDecl *Field : Record.fields()) {
    if (IsPlaced && Field->isAnonymousStructOrUnion()) {
      addFields(*Field->getType()->getAsCXXRecordDecl(),
                Start + AST.getFieldOffset(Field) / 8, Fields);
    } else if (--FieldsLeft >= 0) {
      if (auto Entry = describeMember(*Field, Field->getType())) {
        placeField(*Field, Start, *Entry);
        Fields.push_back(std::move(*Entry));
      }
    }
  }
}

static std::optional<api::ScalarKind> classify(QualType Scalar) {
  if (Scalar->isBooleanType())
    return api::ScalarKind::Bool;
  if (Scalar->isRealFloatingType())
    return api::ScalarKind::Float;
  if (!Scalar->isIntegralOrEnumerationType())
    return std::nullopt;
  return Scalar->isSignedIntegerOrEnumerationType() ? api::ScalarKind::Int
                                                    : api::ScalarKind::Uint;
}

void TypeDescriber::describeNumbers(QualType Ty,
                                    api::DeclaredType &Entry) const {
  QualType Scalar = Ty;
  unsigned Count = 0;
  if (const auto *Matrix = Ty->getAs<ConstantMatrixType>()) {
    Scalar = Matrix->getElementType();
    Entry.RowMajor = isMatrixRowMajor(AST.getLangOpts(), Ty);
    Entry.Scalar = spell(Scalar);
    Count = *Entry.RowMajor ? Matrix->getNumRows() : Matrix->getNumColumns();
  } else if (const auto *Vector = Ty->getAs<VectorType>()) {
    Scalar = Vector->getElementType();
    Count = Vector->getNumElements();
  }
  Entry.Numbers = classify(Scalar);
  if (IsPlaced) {
    Entry.Count = api::nonZero(Count);
    Entry.ScalarSize = AST.getTypeSize(Scalar) / 8;
  }
}

std::optional<api::DeclaredType> TypeDescriber::describeType(QualType Ty) {
  if (Ty->isHLSLResourceRecord() || Ty->isHLSLBuiltinIntangibleType() ||
      Ty->isIncompleteType())
    return std::nullopt;
  api::DeclaredType Entry;
  if (const ConstantArrayType *Array = AST.getAsConstantArrayType(Ty)) {
    std::optional<api::DeclaredType> Element =
        describeType(Array->getElementType());
    if (!Element || Array->isZeroSize())
      return std::nullopt;
    Entry.Element = std::make_shared<api::DeclaredType>(std::move(*Element));
    Entry.Count = Array->getZExtSize();
  } else if (const CXXRecordDecl *Record = Ty->getAsCXXRecordDecl()) {
    Entry.Type = spell(Ty);
    Entry.Members = std::vector<api::DeclaredMember>();
    addFields(*Record, 0, *Entry.Members);
    if (Entry.Members->empty())
      return std::nullopt;
  } else {
    Entry.Type = spell(Ty);
    describeNumbers(Ty, Entry);
  }
  if (IsPlaced)
    Entry.Size = AST.getTypeSize(Ty) / 8;
  return Entry;
}

std::optional<api::DeclaredMember>
TypeDescriber::describeMember(const ValueDecl &D, QualType Ty) {
  std::optional<api::DeclaredType> Type = describeType(Ty);
  if (!Type)
    return std::nullopt;
  api::DeclaredMember Entry{std::move(*Type), locate(D.getLocation())};
  Entry.Name =
      isa<FieldDecl>(D) ? D.getNameAsString() : D.getQualifiedNameAsString();
  return Entry;
}
