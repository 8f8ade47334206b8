// Recognises a builtin, and decodes those that are about threads and variables.

#include "execute/decode/Calls.h"
#include "execute/decode/Arithmetic.h"
#include "execute/decode/Instructions.h"
#include "extensions/operations/Operations.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace dxstep::exec;
namespace ID = llvm::Intrinsic;

/// By the DXIL specification and not by LLVM's lowering table, so that a
/// mistake in that table shows as a difference.
static constexpr std::pair<unsigned, ID::ID> SameAsIntrinsic[] = {
    {6, ID::fabs},
    {7, ID::dx_saturate},
    {8, ID::dx_isnan},
    {9, ID::dx_isinf},
    {12, ID::cos},
    {13, ID::sin},
    {14, ID::tan},
    {15, ID::acos},
    {16, ID::asin},
    {17, ID::atan},
    {18, ID::cosh},
    {19, ID::sinh},
    {20, ID::tanh},
    {21, ID::exp2},
    {22, ID::dx_frac},
    {23, ID::log2},
    {24, ID::sqrt},
    {25, ID::dx_rsqrt},
    {26, ID::roundeven},
    {27, ID::floor},
    {28, ID::ceil},
    {29, ID::trunc},
    {30, ID::bitreverse},
    {32, ID::dx_firstbitlow},
    {33, ID::dx_firstbituhigh},
    {34, ID::dx_firstbitshigh},
    {35, ID::maxnum},
    {36, ID::minnum},
    {37, ID::smax},
    {38, ID::smin},
    {39, ID::umax},
    {40, ID::umin},
    {41, ID::dx_imul},
    {42, ID::dx_umul},
    {44, ID::uadd_with_overflow},
    {45, ID::usub_with_overflow},
    {46, ID::fmuladd},
    {47, ID::fma},
    {48, ID::dx_imad},
    {49, ID::dx_umad},
    {54, ID::dx_dot2},
    {55, ID::dx_dot3},
    {56, ID::dx_dot4},
    {70, ID::dx_resource_updatecounter},
    {83, ID::dx_ddx_coarse},
    {84, ID::dx_ddy_coarse},
    {85, ID::dx_ddx_fine},
    {86, ID::dx_ddy_fine},
    {93, ID::dx_thread_id},
    {94, ID::dx_group_id},
    {95, ID::dx_thread_id_in_group},
    {96, ID::dx_flattened_thread_id_in_group},
    {101, ID::dx_asdouble},
    {102, ID::dx_splitdouble},
    {110, ID::dx_wave_is_first_lane},
    {111, ID::dx_wave_getlaneindex},
    {112, ID::dx_wave_get_lane_count},
    {113, ID::dx_wave_any},
    {114, ID::dx_wave_all},
    {115, ID::dx_wave_all_equal},
    {116, ID::dx_wave_ballot},
    {117, ID::dx_wave_readlane},
    {130, ID::dx_legacyf32tof16},
    {131, ID::dx_legacyf16tof32},
    {135, ID::dx_wave_active_countbits},
    {136, ID::dx_wave_prefix_bit_count},
    {162, ID::dx_dot2add},
    {163, ID::dx_dot4add_i8packed},
    {164, ID::dx_dot4add_u8packed}};

Slots Builtin::all(unsigned N) const {
  Slots Out = N < Args.size() ? D.get(Args[N]) : Slots();
  return Out.empty() ? Slots{D.undefined()} : Out;
}

Slots Builtin::span(unsigned First, unsigned Count) const {
  Slots Out;
  for (unsigned N = First; N < First + Count; ++N)
    Out.append(all(N));
  return Out;
}

uint64_t Builtin::number(unsigned N) const {
  if (isGiven(N))
    if (const auto *Known = dyn_cast<ConstantInt>(Args[N]))
      return Known->getLimitedValue();
  D.unsupported("'" + Call.getCalledFunction()->getName() +
                "' with a mode or a mask that is not a constant");
  return 0;
}

bool Builtin::isGiven(unsigned N) const {
  return N < Args.size() && !isa<UndefValue>(Args[N]);
}

static Leaf firstLeaf(Decoder &D, Type *Ty) {
  Leaves All = D.leaves(Ty);
  return All.empty() ? Leaf() : All.front();
}

Leaf Builtin::leaf(unsigned N) const {
  return N < Args.size() ? firstLeaf(D, Args[N]->getType()) : Leaf();
}

Leaf Builtin::result() const { return firstLeaf(D, Call.getType()); }

static Slot emitThreadId(const Builtin &B) {
  if (B.ID == ID::dx_flattened_thread_id_in_group)
    return B.D.perThread([](Machine &, Thread &T) { return Cell(T.Index); });
  return B.D.perThread(
      [Which = B.ID](Machine &M, Thread &T, Cell Axis) -> Cell {
        if (Axis.Bits > 2)
          return {0, Undefined};
        return (Which == ID::dx_thread_id  ? M.dispatchId(T)
                : Which == ID::dx_group_id ? M.Group
                                           : T.InGroup)[Axis.Bits];
      },
      B.one(0));
}

/// Memory is always coherent here, so only waiting for the group does anything.
static Slots emitBarrier(Decoder &D, bool Waits) {
  D.P.HasBarrier |= Waits;
  if (Waits)
    D.emit([](Wave &W) { W.waitAtBarrier(); });
  return {};
}

static Decoded decodeThreadCall(const Builtin &B) {
  Decoder &D = B.D;
  if (B.Code == Op::Barrier)
    return emitBarrier(D, B.number(0) & 1);
  if (B.Code == Op::BarrierByMemoryType || B.Code == Op::BarrierByMemoryHandle)
    return emitBarrier(D, B.number(1) & 1);
  if (B.Code == Op::IsHelperLane)
    return Slots{D.constant(0)};
  switch (B.ID) {
  case ID::dx_thread_id:
  case ID::dx_group_id:
  case ID::dx_thread_id_in_group:
  case ID::dx_flattened_thread_id_in_group:
    return Slots{emitThreadId(B)};
  case ID::dx_all_memory_barrier_with_group_sync:
  case ID::dx_device_memory_barrier_with_group_sync:
  case ID::dx_group_memory_barrier_with_group_sync:
    return emitBarrier(D, /*Waits=*/true);
  case ID::dx_interlocked_add:
    return emitAtomic(D, AtomicRMWInst::Add, B.one(0), B.leaf(1), B.one(1));
  case ID::dx_interlocked_or:
    return emitAtomic(D, AtomicRMWInst::Or, B.one(0), B.leaf(1), B.one(1));
  case ID::memcpy:
  case ID::memcpy_inline:
  case ID::memmove:
    emitCopy(D, B.one(0), B.one(1), B.one(2));
    return Slots();
  case ID::memset:
  case ID::memset_inline:
    emitFill(D, B.one(0), B.one(1), B.one(2));
    return Slots();
  case ID::lifetime_start:
    emitForget(D, B.one(0));
    return Slots();
  case ID::expect:
  case ID::dx_resource_nonuniformindex:
  case ID::dx_resource_casthandle:
    return B.all(0);
  case ID::dx_all_memory_barrier:
  case ID::dx_device_memory_barrier:
  case ID::dx_group_memory_barrier:
  case ID::assume:
  case ID::donothing:
  case ID::experimental_convergence_anchor:
  case ID::experimental_convergence_entry:
  case ID::experimental_convergence_loop:
  case ID::experimental_noalias_scope_decl:
  case ID::invariant_start:
  case ID::lifetime_end:
  case ID::sideeffect:
  case ID::var_annotation:
    return Slots();
  default:
    return std::nullopt;
  }
}

Slots dxstep::exec::decodeBuiltin(Decoder &D, const CallInst &Call) {
  StringRef Name = Call.getCalledFunction()->getName();
  Builtin B{D, Call, Call.getIntrinsicID(), Op::None, {}};
  bool IsPlaceholder = Name.starts_with(PlaceholderPrefix);
  for (unsigned N = 0; N < Call.arg_size(); ++N)
    B.Args.push_back(IsPlaceholder ? placeholderOperand(Call, N)
                                   : Call.getArgOperand(N));
  std::string Label = "'" + Name.str() + "'";
  // An extension's stand-in for a DXIL operation has that operation's form.
  if (Name.starts_with("dx.op.") || IsPlaceholder) {
    uint64_t Opcode = B.number(0);
    B.Args.erase(B.Args.begin(), B.Args.begin() + !B.Args.empty());
    Label += " (opcode " + std::to_string(Opcode) + ")";
    const auto *Same = find_if(
        SameAsIntrinsic, [&](const auto &Row) { return Row.first == Opcode; });
    if (Same != std::end(SameAsIntrinsic))
      B.ID = Same->second;
    else if (isUInt<8>(Opcode))
      B.Code = static_cast<Op>(Opcode);
  }
  if (isNative(Call.getType()) &&
      all_of(B.Args, [](const Value *V) { return isNative(V->getType()); }))
    for (auto *Group : {decodeThreadCall, decodeHandleCall, decodeResourceCall,
                        decodeFloatCall, decodeIntegerCall, decodeVectorCall,
                        decodeWaveCall, decodeSampleCall})
      if (Decoded Result = Group(B))
        return *Result;
  return D.unsupported(Label);
}
