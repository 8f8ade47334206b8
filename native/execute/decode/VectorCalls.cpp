// Functions across the elements of vectors and matrices, built from scalar
// operations.

#include "execute/decode/Arithmetic.h"
#include "execute/decode/Calls.h"

using namespace llvm;
using namespace dxstep::exec;
namespace ID = llvm::Intrinsic;

namespace {
/// Arithmetic in the type of a call's result.
struct Algebra {
  Decoder &D;
  Leaf Type;

  Slot apply(unsigned IntegerOpcode, unsigned FloatOpcode, Slot A,
             Slot B) const {
    return Type.Kind == Leaf::Float
               ? emitFloat(D, floatOperator(FloatOpcode), Type.Width, {A, B})
               : emitInteger(D, integerOperator(IntegerOpcode), Type.Width, A,
                             B);
  }
  Slot add(Slot A, Slot B) const {
    return apply(Instruction::Add, Instruction::FAdd, A, B);
  }
  Slot subtract(Slot A, Slot B) const {
    return apply(Instruction::Sub, Instruction::FSub, A, B);
  }
  Slot multiply(Slot A, Slot B) const {
    return apply(Instruction::Mul, Instruction::FMul, A, B);
  }
  Slot dot(const Slots &A, const Slots &B) const {
    Slot Sum = multiply(A.front(), B.front());
    for (auto [X, Y] : drop_begin(zip(A, B)))
      Sum = add(Sum, multiply(X, Y));
    return Sum;
  }
};
} // namespace

static Slots fold(const Slots &Values, function_ref<Slot(Slot, Slot)> Combine) {
  Slot Result = Values.front();
  for (Slot Next : drop_begin(Values))
    Result = Combine(Result, Next);
  return {Result};
}

static IntegerFn integerReduction(ID::ID Which) {
  switch (Which) {
  case ID::vector_reduce_add:
    return integerOperator(Instruction::Add);
  case ID::vector_reduce_mul:
    return integerOperator(Instruction::Mul);
  case ID::vector_reduce_and:
  case ID::dx_all:
    return integerOperator(Instruction::And);
  case ID::vector_reduce_or:
  case ID::dx_any:
    return integerOperator(Instruction::Or);
  case ID::vector_reduce_xor:
    return integerOperator(Instruction::Xor);
  case ID::vector_reduce_smax:
  case ID::vector_reduce_smin:
    return integerExtreme(Which == ID::vector_reduce_smax, /*Signed=*/true);
  case ID::vector_reduce_umax:
  case ID::vector_reduce_umin:
    return integerExtreme(Which == ID::vector_reduce_umax, /*Signed=*/false);
  default:
    return nullptr;
  }
}

/// A row or a column of a matrix, which is stored a column at a time.
static Slots every(const Slots &Matrix, size_t First, size_t Step,
                   size_t Count) {
  return map_to_vector<4>(seq(Count),
                          [&](size_t I) { return Matrix[First + I * Step]; });
}

static Decoded decodeMatrix(const Builtin &B, const Algebra &Math) {
  Slots Left = B.all(0), Out;
  if (B.ID == ID::matrix_transpose) {
    uint64_t Rows = B.number(1), Columns = B.number(2);
    if (Rows * Columns != Left.size())
      return std::nullopt;
    for (size_t Row = 0; Row < Rows; ++Row)
      Out.append(every(Left, Row, Rows, Columns));
    return Out;
  }
  Slots Right = B.all(1);
  uint64_t Rows = B.number(2), Inner = B.number(3), Columns = B.number(4);
  if (Rows * Inner != Left.size() || Inner * Columns != Right.size())
    return std::nullopt;
  for (size_t Column = 0; Column < Columns; ++Column)
    for (size_t Row = 0; Row < Rows; ++Row)
      Out.push_back(Math.dot(every(Left, Row, Rows, Inner),
                             every(Right, Column * Inner, 1, Inner)));
  return Out;
}

Decoded dxstep::exec::decodeVectorCall(const Builtin &B) {
  Decoder &D = B.D;
  Algebra Math{D, B.result()};
  unsigned Width = Math.Type.Width;
  if (IntegerFn Fn = integerReduction(B.ID)) {
    Slots Values = B.all(0);
    if (B.ID == ID::dx_all || B.ID == ID::dx_any) {
      Leaf L = B.leaf(0);
      uint64_t Magnitude = lowBits(L.Width - (L.Kind == Leaf::Float));
      for (Slot &S : Values)
        S = D.map([=](uint64_t A) { return uint64_t{(A & Magnitude) != 0}; },
                  S);
    }
    return fold(Values, [&](Slot X, Slot Y) {
      return emitInteger(D, Fn, Width, X, Y);
    });
  }
  switch (B.ID) {
  case ID::vector_reduce_fadd:
    return fold(B.span(0, 2), [&](Slot X, Slot Y) { return Math.add(X, Y); });
  case ID::vector_reduce_fmul:
    return fold(B.span(0, 2),
                [&](Slot X, Slot Y) { return Math.multiply(X, Y); });
  case ID::vector_reduce_fmax:
  case ID::vector_reduce_fmin:
    return fold(B.all(0), [&](Slot X, Slot Y) {
      return emitFloat(D, floatExtreme(B.ID == ID::vector_reduce_fmax), Width,
                       {X, Y});
    });
  case ID::dx_fdot:
  case ID::dx_sdot:
  case ID::dx_udot:
    return Slots{Math.dot(B.all(0), B.all(1))};
  case ID::dx_dot2:
  case ID::dx_dot3:
  case ID::dx_dot4: {
    unsigned Count = std::max<size_t>(B.Args.size() / 2, 1);
    return Slots{Math.dot(B.span(0, Count), B.span(Count, Count))};
  }
  case ID::dx_dot2add: {
    auto Wide = [&](unsigned N) {
      return emitFloatCast(D, B.one(N), 16, Width);
    };
    return Slots{
        Math.add(B.one(0), Math.dot({Wide(1), Wide(2)}, {Wide(3), Wide(4)}))};
  }
  case ID::dx_cross: {
    Slots X = B.all(0), Y = B.all(1);
    if (X.size() != 3 || Y.size() != 3)
      return std::nullopt;
    return map_to_vector<4>(seq(3U), [&](unsigned I) {
      return Math.subtract(Math.multiply(X[(I + 1) % 3], Y[(I + 2) % 3]),
                           Math.multiply(X[(I + 2) % 3], Y[(I + 1) % 3]));
    });
  }
  case ID::dx_normalize: {
    Slots Vector = B.all(0);
    FloatFn Scale = [](double X, double Square, double) {
      return X / std::sqrt(Square);
    };
    return D.each({Vector, {Math.dot(Vector, Vector)}}, [&](ArrayRef<Slot> X) {
      return emitFloat(D, Scale, Width, X);
    });
  }
  case ID::matrix_multiply:
  case ID::matrix_transpose:
    return decodeMatrix(B, Math);
  default:
    return std::nullopt;
  }
}
