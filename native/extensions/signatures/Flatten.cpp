// A struct gives an element for each field, and an array or a matrix one
// element of several rows. A semantic on a struct overrides those of its fields
// and is numbered on through them:
//
//   struct S { float2 a; float b[2]; };  S s : UV3   // UV3; UV4 and UV5

#include "extensions/signatures/Flatten.h"
#include "extensions/precision/Precision.h"
#include "extensions/signatures/Packing.h"
#include "frontend/Diagnostics.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/MatrixUtils.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace llvm;
using dxil::ElementType;

namespace dxstep {

bool reportError(const DeclaratorDecl &Decl, const Twine &Message) {
  failAt(Decl.getASTContext().getDiagnostics(), Decl.getLocation(), Message);
  return false;
}

static ElementType elementType(QualType Scalar, const ASTContext &Context) {
  if (!Scalar->isArithmeticType() || Context.getTypeSize(Scalar) > 32)
    return ElementType::Invalid;
  if (Scalar->isBooleanType())
    return ElementType::U32;
  // Without 16-bit types, half is stored as float is.
  bool Narrow = Context.getTypeSize(Scalar) == 16;
  if (Scalar->isFloatingType())
    return Narrow ? ElementType::F16 : ElementType::F32;
  if (Scalar->isSignedIntegerOrEnumerationType())
    return Narrow ? ElementType::I16 : ElementType::I32;
  return Narrow ? ElementType::U16 : ElementType::U32;
}

bool isFloat(const SignatureElement &E) {
  return E.Type == ElementType::F16 || E.Type == ElementType::F32;
}

/// The type that \p Wanted asks for, if \p E has another.
static StringRef unmetDemand(Demand Wanted, const SignatureElement &E) {
  auto Unless = [&](bool Float, unsigned Least, unsigned Most, StringRef Name) {
    return isFloat(E) == Float && E.Columns >= Least && E.Columns <= Most &&
                   (E.rows() == 1 || Wanted == Demand::Floats ||
                    Wanted == Demand::Factors)
               ? ""
               : Name;
  };
  switch (Wanted) {
  case Demand::Any:
    return "";
  case Demand::Floats:
    return Unless(true, 1, 4, "made of floats");
  case Demand::Float:
    return Unless(true, 1, 1, "float");
  case Demand::Float3:
    return Unless(true, 3, 3, "float3");
  case Demand::Float4:
    return Unless(true, 4, 4, "float4");
  case Demand::UInt:
    return Unless(false, 1, 1, "uint");
  case Demand::UInts:
    return Unless(false, 1, 3, "uint, uint2 or uint3");
  case Demand::Bool:
    return Unless(false, 1, 1, "bool");
  case Demand::Factors:
    return Unless(true, 1, 1, "float, or an array of floats");
  case Demand::Location:
    return Unless(true, 1, 3, "float2 or float3");
  }
  llvm_unreachable("unknown demand");
}

static InterpolationMode interpolation(unsigned Modifiers,
                                       const SignatureElement &E) {
  using Mode = InterpolationMode;
  if (Modifiers & NoInterpolation || !isFloat(E))
    return Mode::Constant;
  bool Flat = Modifiers & NoPerspective || E.Kind == SemanticKind::Position;
  if (Modifiers & Sample)
    return Flat ? Mode::LinearNoperspectiveSample : Mode::LinearSample;
  if (Modifiers & Centroid)
    return Flat ? Mode::LinearNoperspectiveCentroid : Mode::LinearCentroid;
  return Flat ? Mode::LinearNoperspective : Mode::Linear;
}

namespace {

struct Semantic {
  StringRef Name;
  uint32_t NextIndex;
};

/// The scalars of one element, row by row.
struct Grid {
  std::vector<SmallVector<std::string, RegisterWidth>> Rows;
  QualType Scalar;

  void add(QualType Type, const std::string &Name, const ASTContext &Context) {
    if (const auto *Array = Context.getAsConstantArrayType(Type)) {
      for (uint64_t I = 0;
           I < Array->getZExtSize() && Rows.size() <= SignatureRegisters; ++I)
        add(Array->getElementType(), formatv("{0}[{1}]", Name, I), Context);
    } else if (const auto *Matrix = Type->getAs<ConstantMatrixType>()) {
      addMatrix(*Matrix, isMatrixRowMajor(Context.getLangOpts(), Type), Name);
    } else if (const auto *Vector = Type->getAs<clang::VectorType>()) {
      Scalar = Vector->getElementType();
      Rows.emplace_back();
      for (unsigned I : seq(Vector->getNumElements()))
        Rows.back().push_back(formatv("{0}[{1}]", Name, I));
    } else {
      Scalar = Type;
      Rows.push_back({Name});
    }
  }

  /// A register holds a column, or with row_major a row.
  void addMatrix(const ConstantMatrixType &Matrix, bool RowMajor,
                 const std::string &Name) {
    Scalar = Matrix.getElementType();
    size_t First = Rows.size();
    Rows.resize(First +
                (RowMajor ? Matrix.getNumRows() : Matrix.getNumColumns()));
    for (unsigned Row : seq(Matrix.getNumRows()))
      for (unsigned Column : seq(Matrix.getNumColumns()))
        Rows[First + (RowMajor ? Row : Column)].push_back(
            formatv("{0}[{1}][{2}]", Name, Row, Column));
  }
};

/// A parameter or a part of one, and what it inherits from those around it.
struct Part {
  const DeclaratorDecl *Decl;
  QualType Type;
  std::string Name;
  uint64_t Offset = 0;
  Semantic *Active = nullptr;
  unsigned Modifiers = 0;
};

class Flattener {
public:
  Flattener(Interface &Into, const Markup &Marks, const ASTContext &Context)
      : Into(Into), Marks(Marks), Context(Context) {}

  bool addDecl(Part P) {
    if (unsigned Own = Marks.Modifiers.lookup(P.Decl->getTypeSpecStartLoc()) |
                       Marks.Modifiers.lookup(P.Decl->getLocation()))
      P.Modifiers = Own;
    const auto *Written = P.Decl->getAttr<HLSLParsedSemanticAttr>();
    if (P.Active || !Written)
      return addValue(P);
    Semantic Own{Written->getSemanticName(),
                 static_cast<uint32_t>(Written->getSemanticIndex())};
    Own.Name.consume_front(HiddenSemantic);
    P.Active = &Own;
    return addValue(P);
  }

private:
  uint64_t sizeOf(QualType Type) const {
    return Context.getTypeSizeInChars(Type).getQuantity();
  }

  bool addValue(const Part &P) {
    if (P.Type->isHLSLIntangibleType())
      return reportError(*P.Decl,
                         "a resource cannot be " + describe(Into.Where));
    if (const CXXRecordDecl *Record = P.Type->getAsCXXRecordDecl())
      return addFields(*Record, P);

    // Each render target is an element of its own.
    const auto *Array = Context.getAsConstantArrayType(P.Type);
    if (!Array || (!Context.getBaseElementType(P.Type)->isRecordType() &&
                   Into.Where != Place::PixelOut))
      return addElement(P);
    if (Array->getZExtSize() > uint64_t{SignatureRegisters} * RegisterWidth)
      return reportError(*P.Decl, "the array is too large to be " +
                                      describe(Into.Where));
    return all_of(seq(Array->getZExtSize()), [&](uint64_t I) {
      Part Element = P;
      Element.Type = Array->getElementType();
      Element.Name += formatv("[{0}]", I);
      Element.Offset += I * sizeOf(Element.Type);
      return addValue(Element);
    });
  }

  bool addFields(const CXXRecordDecl &Record, const Part &P) {
    const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Record);
    for (const CXXBaseSpecifier &Specifier : Record.bases()) {
      const CXXRecordDecl *Base = Specifier.getType()->getAsCXXRecordDecl();
      Part Inherited = P;
      Inherited.Offset += Layout.getBaseClassOffset(Base).getQuantity();
      if (!addFields(*Base, Inherited))
        return false;
    }
    return all_of(Record.fields(), [&](const FieldDecl *Field) {
      if (Into.IsPerVertex && Field->isBitField())
        return reportError(*Field,
                           "a bit-field cannot be " + describe(Into.Where));
      Part Member = P;
      Member.Decl = Field;
      Member.Type = Field->getType();
      if (!Field->isAnonymousStructOrUnion())
        Member.Name += "." + Field->getNameAsString();
      Member.Offset += Layout.getFieldOffset(Field->getFieldIndex()) / CHAR_BIT;
      return addDecl(Member);
    });
  }

  bool addElement(const Part &P) {
    const DeclaratorDecl &Decl = *P.Decl;
    if (!P.Active)
      return reportError(Decl,
                         "a semantic is required on " + describe(Into.Where));
    Grid Scalars;
    Scalars.add(P.Type, P.Name, Context);
    if (Scalars.Rows.empty())
      return true;

    SignatureElement E;
    E.Name = P.Active->Name;
    E.Type = elementType(Scalars.Scalar, Context);
    E.Columns = Scalars.Rows[0].size();
    E.Stream = Into.Stream;
    while (E.rows() < Scalars.Rows.size())
      E.Indices.push_back(P.Active->NextIndex++);
    if (E.Type == ElementType::Invalid || E.Columns > RegisterWidth)
      return reportError(Decl,
                         "'" + P.Type.getAsString(Context.getPrintingPolicy()) +
                             "' cannot be " + describe(Into.Where));

    const SystemValue *Value = findSystemValue(E.Name);
    Role As = Value ? Value->role(Into.Where) : Role::Plain;
    const bool HasOperation = As == Role::Operation || As == Role::Shadow;
    if (!checkSemantic(Decl, E, Value, As) ||
        !checkOwner(Decl, E, HasOperation))
      return false;
    if (As != Role::Plain) {
      E.Name = Value->Name;
      E.Kind = Value->Kind;
      // The system's integers are unsigned, however they are declared.
      if (Value->Type == Demand::UInt)
        E.Type = ElementType::U32;
      else if (Value->Type == Demand::Bool)
        E.Type = ElementType::I1;
    }
    if (Into.Where == Place::PrimitiveOut) {
      E.Interpolation = InterpolationMode::Constant;
    } else if (isInterpolated(Into.Where) &&
               (Into.Where == Place::PixelIn || !HasOperation)) {
      if (!checkModifiers(Decl, E, P.Modifiers))
        return false;
      E.Interpolation = interpolation(P.Modifiers, E);
    }

    const auto ID = static_cast<unsigned>(Into.Elements.size());
    for (const auto &[Row, Accesses] : enumerate(Scalars.Rows))
      for (const auto &[Column, Access] : enumerate(Accesses))
        Into.Components.push_back(
            {Access, E.Type, HasOperation ? Value : nullptr, ID,
             static_cast<unsigned>(Row), static_cast<unsigned>(Column)});
    if (As == Role::Operation)
      return true;
    Into.Elements.push_back(std::move(E));
    Into.Sources.push_back(&Decl);
    Into.Placed.push_back({ID, P.Offset, sizeOf(Scalars.Scalar)});
    // Stops nested arrays early; packing finds the exact limit.
    return ID < MaxStreams * SignatureRegisters * RegisterWidth ||
           reportError(Decl, "the signature has too many elements");
  }

  /// Where the inputs are vertices, only the system has anything else to give.
  bool checkOwner(const DeclaratorDecl &Decl, const SignatureElement &E,
                  bool HasOperation) const {
    if (Into.IsPerVertex != HasOperation ||
        (Into.Where != Place::HullIn && Into.Where != Place::GeometryIn))
      return true;
    return reportError(
        Decl,
        "semantic '" + E.Name +
            (HasOperation ? "' must be on a parameter of its own, and not "
                            "on a vertex"
                          : "' must be on a vertex of the input primitive "
                            "or patch"));
  }

  bool checkSemantic(const DeclaratorDecl &Decl, const SignatureElement &E,
                     const SystemValue *Value, Role As) const {
    std::string Quoted = "semantic '" + E.Name + "'";
    if (!Value && StringRef(E.Name).starts_with_insensitive("SV_"))
      return reportError(Decl, "unknown HLSL " + Quoted);
    if (As == Role::Invalid || (!Value && !takesPlain(Into.Where)))
      return reportError(Decl,
                         Quoted + " is not valid on " + describe(Into.Where));
    if (As == Role::Plain)
      return true;
    if (Context.getTargetInfo().getTriple().getOSVersion() <
        VersionTuple(6, Value->Minor))
      return reportError(Decl, Quoted + " needs shader model 6." +
                                   Twine(Value->Minor));
    if (StringRef Type = unmetDemand(Value->Type, E); !Type.empty())
      return reportError(Decl, Quoted + " must be " + Type);
    if (E.Indices[0] != 0 && As != Role::Target && As != Role::Distance &&
        Value->Kind != SemanticKind::Barycentrics)
      return reportError(Decl, Quoted + " takes no index");
    return true;
  }

  static bool checkModifiers(const DeclaratorDecl &Decl,
                             const SignatureElement &E, unsigned Modifiers) {
    if (Modifiers & NoInterpolation && Modifiers != NoInterpolation)
      return reportError(Decl,
                         "'nointerpolation' cannot be combined with another "
                         "interpolation modifier");
    if (Modifiers & NoInterpolation && E.Kind == SemanticKind::Position)
      return reportError(Decl, "'SV_Position' cannot be 'nointerpolation'");
    return true;
  }

  Interface &Into;
  const Markup &Marks;
  const ASTContext &Context;
};

} // namespace

bool flatten(Interface &Into, const DeclaratorDecl &Decl, QualType Type,
             const std::string &Name, const Markup &Marks) {
  return Flattener(Into, Marks, Decl.getASTContext())
      .addDecl({&Decl, Type, Name});
}

/// Such an element is packed as one of 32 bits.
static void applyMinPrecision(SignatureElement &E, const DeclaratorDecl &Decl) {
  const FunctionDecl *Function = Decl.getAsFunction();
  if (!isMinPrecision(Function ? Function->getReturnType() : Decl.getType()) ||
      (E.Kind != SemanticKind::Arbitrary && E.Kind != SemanticKind::Target))
    return;
  using enum ElementType;
  E.Type = E.Type == F32 ? F16 : E.Type == I32 ? I16 : U16;
}

bool finish(Interface &Complete) {
  StringSet<> Seen;
  for (const auto &[E, Decl] : zip(Complete.Elements, Complete.Sources))
    for (uint32_t Index : E.Indices)
      if (!Seen.insert(utostr(E.Stream) + StringRef(E.Name).upper() +
                       utostr(Index))
               .second)
        return reportError(*Decl, "semantic '" + E.Name + Twine(Index) +
                                      "' is used twice");

  const SignatureElement *Left =
      packSignature(Complete.Elements, Complete.Where);
  for (auto [E, Decl] : zip(Complete.Elements, Complete.Sources))
    applyMinPrecision(E, *Decl);
  return !Left ||
         reportError(*Complete.Sources[Left - Complete.Elements.data()],
                     "the signature has no register for '" + Left->Name +
                         Twine(Left->Indices[0]) + "'");
}

} // namespace dxstep
