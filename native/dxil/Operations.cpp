#include "dxil/Operations.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dxstep {

namespace {
// clang-format off
enum Stages : uint16_t {
  PS = 1, VS = 1 << 1, GS = 1 << 2, HS = 1 << 3, DS = 1 << 4, CS = 1 << 5,
  Lib = 1 << 6, RayGen = 1 << 7, Intersect = 1 << 8, AnyHit = 1 << 9,
  ClosestHit = 1 << 10, Miss = 1 << 11, Callable = 1 << 12,
  MS = 1 << 13, AS = 1 << 14, Node = 1 << 15,
  Groups = CS | MS | AS | Node,
  Quads = Groups | PS | Lib,
  Hits = Lib | Intersect | AnyHit | ClosestHit,
  Rays = Hits | RayGen | Miss | Callable,
  Any = UINT16_MAX
};
// clang-format on
} // namespace

using enum Operation::Returns;
using enum Operation::Effect;
using enum Operation::Lanes;

constexpr Operation Table[] = {
#define OP(Number, Name, ...) {opcodes::Name, #Name, __VA_ARGS__},
#include "dxil/Operations.def"
};

const Operation *findOperation(uint64_t Opcode) {
  const Operation *Found = partition_point(
      Table, [&](const Operation &Op) { return Op.Opcode < Opcode; });
  return Found != std::end(Table) && Found->Opcode == Opcode ? Found : nullptr;
}

std::string Operation::functionName() const {
  return Class.empty() ? toLower(Name.front()) + Name.drop_front().str()
                       : Class.str();
}

SmallVector<OperandGroup, 8> Operation::groups() const {
  SmallVector<OperandGroup, 8> Found;
  for (StringRef Word : split(Operands, ' '))
    if (auto [Label, Type] = Word.split(':'); !Type.empty())
      Found.push_back({Label, Type.front(),
                       Type.size() > 1 ? hexDigitValue(Type.back()) : 1});
  return Found;
}

SmallVector<OperandGroup, 16> Operation::operands() const {
  SmallVector<OperandGroup, 16> Found;
  for (const OperandGroup &Group : groups())
    Found.append(Group.Count, Group);
  return Found;
}

std::optional<unsigned> Operation::findOperand(StringRef Wanted) const {
  for (auto [Index, Operand] : enumerate(operands()))
    if (Operand.Name == Wanted)
      return Index + 1;
  return std::nullopt;
}

bool Operation::allows(Triple::EnvironmentType Stage) const {
  return Stage >= Triple::Pixel && Stage <= Triple::Amplification &&
         (Stages >> (Stage - Triple::Pixel) & 1);
}

} // namespace dxstep
