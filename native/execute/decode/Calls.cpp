// Recognises a builtin, and decodes those that are about threads and variables.

#include "execute/decode/Calls.h"
#include "dxil/Placeholders.h"
#include "dxil/SystemValues.h"
#include "execute/decode/Arithmetic.h"
#include "execute/decode/Instructions.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace dxstep::exec;
namespace ID = llvm::Intrinsic;

/// By the DXIL specification and not by LLVM's lowering table, so that a
/// mistake in that table shows as a difference.
static constexpr std::pair<Op, ID::ID> SameAsIntrinsic[] = {
    {Op::FAbs, ID::fabs},
    {Op::Saturate, ID::dx_saturate},
    {Op::IsNaN, ID::dx_isnan},
    {Op::IsInf, ID::dx_isinf},
    {Op::Cos, ID::cos},
    {Op::Sin, ID::sin},
    {Op::Tan, ID::tan},
    {Op::Acos, ID::acos},
    {Op::Asin, ID::asin},
    {Op::Atan, ID::atan},
    {Op::Hcos, ID::cosh},
    {Op::Hsin, ID::sinh},
    {Op::Htan, ID::tanh},
    {Op::Exp, ID::exp2},
    {Op::Frc, ID::dx_frac},
    {Op::Log, ID::log2},
    {Op::Sqrt, ID::sqrt},
    {Op::Rsqrt, ID::dx_rsqrt},
    {Op::Round_ne, ID::roundeven},
    {Op::Round_ni, ID::floor},
    {Op::Round_pi, ID::ceil},
    {Op::Round_z, ID::trunc},
    {Op::Bfrev, ID::bitreverse},
    {Op::FirstbitLo, ID::dx_firstbitlow},
    {Op::FirstbitHi, ID::dx_firstbituhigh},
    {Op::FirstbitSHi, ID::dx_firstbitshigh},
    {Op::FMax, ID::maxnum},
    {Op::FMin, ID::minnum},
    {Op::IMax, ID::smax},
    {Op::IMin, ID::smin},
    {Op::UMax, ID::umax},
    {Op::UMin, ID::umin},
    {Op::IMul, ID::dx_imul},
    {Op::UMul, ID::dx_umul},
    {Op::UAddc, ID::uadd_with_overflow},
    {Op::USubb, ID::usub_with_overflow},
    {Op::FMad, ID::fmuladd},
    {Op::Fma, ID::fma},
    {Op::IMad, ID::dx_imad},
    {Op::UMad, ID::dx_umad},
    {Op::Dot2, ID::dx_dot2},
    {Op::Dot3, ID::dx_dot3},
    {Op::Dot4, ID::dx_dot4},
    {Op::BufferUpdateCounter, ID::dx_resource_updatecounter},
    {Op::DerivCoarseX, ID::dx_ddx_coarse},
    {Op::DerivCoarseY, ID::dx_ddy_coarse},
    {Op::DerivFineX, ID::dx_ddx_fine},
    {Op::DerivFineY, ID::dx_ddy_fine},
    {Op::ThreadId, ID::dx_thread_id},
    {Op::GroupId, ID::dx_group_id},
    {Op::ThreadIdInGroup, ID::dx_thread_id_in_group},
    {Op::FlattenedThreadIdInGroup, ID::dx_flattened_thread_id_in_group},
    {Op::MakeDouble, ID::dx_asdouble},
    {Op::SplitDouble, ID::dx_splitdouble},
    {Op::WaveIsFirstLane, ID::dx_wave_is_first_lane},
    {Op::WaveGetLaneIndex, ID::dx_wave_getlaneindex},
    {Op::WaveGetLaneCount, ID::dx_wave_get_lane_count},
    {Op::WaveAnyTrue, ID::dx_wave_any},
    {Op::WaveAllTrue, ID::dx_wave_all},
    {Op::WaveActiveAllEqual, ID::dx_wave_all_equal},
    {Op::WaveActiveBallot, ID::dx_wave_ballot},
    {Op::WaveReadLaneAt, ID::dx_wave_readlane},
    {Op::LegacyF32ToF16, ID::dx_legacyf32tof16},
    {Op::LegacyF16ToF32, ID::dx_legacyf16tof32},
    {Op::WaveAllBitCount, ID::dx_wave_active_countbits},
    {Op::WavePrefixBitCount, ID::dx_wave_prefix_bit_count},
    {Op::Dot2AddHalf, ID::dx_dot2add},
    {Op::Dot4AddI8Packed, ID::dx_dot4add_i8packed},
    {Op::Dot4AddU8Packed, ID::dx_dot4add_u8packed}};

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
  if (Name.starts_with("dx.op.") || IsPlaceholder ||
      Name.ends_with(SystemValuePlaceholder)) {
    uint64_t Opcode = B.number(0);
    B.Args.erase(B.Args.begin(), B.Args.begin() + !B.Args.empty());
    Label += " (opcode " + std::to_string(Opcode) + ")";
    const auto *Same = find_if(
        SameAsIntrinsic, [&](const auto &Row) { return Row.first == Opcode; });
    if (Same != std::end(SameAsIntrinsic))
      B.ID = Same->second;
    else if (findOperation(Opcode))
      B.Code = static_cast<Op>(Opcode);
  }
  if (B.Code >= Op::AllocateRayQuery && B.Code < Op::AnnotateHandle)
    return D.unsupported("ray queries: " + Label);
  if (isNative(Call.getType()) &&
      all_of(B.Args, [](const Value *V) { return isNative(V->getType()); }))
    for (auto *Group : {decodeThreadCall, decodeHandleCall, decodeResourceCall,
                        decodeFloatCall, decodeIntegerCall, decodeVectorCall,
                        decodeWaveCall, decodeSampleCall, decodeStageCall})
      if (Decoded Result = Group(B))
        return *Result;
  return D.unsupported(Label);
}
