// Scalars, vectors and matrices, and DXC's conversions among them.

#ifndef DXSTEP_EXTENSIONS_LANGUAGE_SHAPES_H
#define DXSTEP_EXTENSIONS_LANGUAGE_SHAPES_H

#include "extensions/language/Wraps.h"

namespace dxstep::dialect {

struct Shape {
  /// An enum's is its integer type.
  QualType Element;
  /// A scalar is 0 by 0, and a vector 0 by its size.
  unsigned Rows = 0, Columns = 0;

  /// Nothing for a struct, an array or a dependent type.
  static std::optional<Shape> of(QualType Type);

  bool isScalar() const { return !Columns; }
  bool isMatrix() const { return Rows; }
  unsigned count() const { return std::max(Rows, 1U) * std::max(Columns, 1U); }
  Shape with(QualType Other) const { return {Other, Rows, Columns}; }
  /// A matrix as one long vector.
  Shape flat() const { return isMatrix() ? Shape{Element, 0, count()} : *this; }
  bool convertsTo(const Shape &To) const;
  /// Whether Clang lacks that conversion.
  bool needsReshaping(const Shape &To) const {
    return !isScalar() && !To.isScalar() &&
           (isMatrix() != To.isMatrix() || count() < To.count());
  }
  QualType type(const ASTContext &Context) const;
};

/// The element type in which DXC works on an \p A and a \p B.
QualType commonElement(const ASTContext &Context, QualType A, QualType B);

bool isRowMajor(const ASTContext &Context, QualType Matrix);
/// \p Type, a matrix or an array of them, marked row_major or column_major.
QualType withOrder(const ASTContext &Context, QualType Type, bool RowMajor);

/// Whether \p E is a ByteAddressBuffer's Load of a matrix that is in no struct.
/// DXC reads that row by row, whatever its order.
bool loadsRawMatrix(const Expr &E);

/// The row of a matrix in memory that \p E is a swizzle of, through any number
/// of swizzles, and the columns that it takes. Null if there is none.
MatrixSingleSubscriptExpr *swizzledRow(const ExtVectorElementExpr &E,
                                       SmallVectorImpl<uint32_t> &Columns);

Expr *implicitCast(const ASTContext &Context, Expr *E, QualType To,
                   CastKind Kind, ExprValueKind Value = VK_PRValue);
/// The value of \p E, which may already be one.
Expr *load(const ASTContext &Context, Expr *E);

/// Clang keeps a matrix's value in the order that its type is marked with, and
/// converts between the orders nowhere. Anything else is returned as it is.
Expr *inOrderOf(const ASTContext &Context, Expr *E, QualType Model);

/// The shape of \p E must convert to that of \p To.
Expr *convert(const ASTContext &Context, Expr *E, QualType To);

/// Makes the implicit conversions that only DXC has: between a vector and a
/// matrix, from one component to many, from a literal to a double, and from
/// `{x}` to a scalar. Leaves the others to Clang.
Expr *reshape(Sema &S, Expr *E, QualType To);

} // namespace dxstep::dialect

#endif
