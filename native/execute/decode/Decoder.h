// Turns a module into a Program. Vectors and aggregates become lists of slots,
// so taking them apart and putting them together costs nothing at run time.

#ifndef DXSTEP_EXECUTE_DECODE_DECODER_H
#define DXSTEP_EXECUTE_DECODE_DECODER_H

#include "dxil/Resources.h"
#include "execute/machine/Machine.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace dxstep::exec {

using Leaves = llvm::SmallVector<Leaf, 4>;

class Decoder {
public:
  Program P;
  const llvm::DataLayout &DL;
  const ResourceTable Resources;
  /// The instruction being decoded.
  const llvm::Instruction *Current = nullptr;

  /// Each value is shown to Settings::Log.
  bool Traced = false;

  explicit Decoder(const llvm::Module &M);
  /// Decodes \p Entry and all that it calls.
  llvm::Error decodeFrom(const llvm::Function &Entry);

  /// Integers of more than 64 bits take several leaves, the lowest first.
  Leaves leaves(llvm::Type *Ty);
  Slots get(const llvm::Value *V);
  Slot one(const llvm::Value *V) { return get(V).front(); }
  Slot constant(uint64_t Bits, uint8_t Marks = 0);
  Slot undefined() { return constant(0, Undefined); }
  Slots fresh(size_t Count);

  void emit(std::function<void(Wave &)> Run) {
    P.Code.push_back({std::move(Run), Current});
  }
  /// Stops a run that gets here, and names what the interpreter lacks.
  Slots unsupported(const llvm::Twine &What);
  void copy(const Slots &To, const Slots &From);

  /// Applies \p F to the bits of the inputs. The result has all their marks.
  template <typename Fn, typename... Inputs> Slot map(Fn F, Inputs... In) {
    return perThread(
        [F](Machine &, Thread &, auto... Cells) {
          Cell Result = F(Cells.Bits...);
          Result.Marks |= (Cells.Marks | ...);
          return Result;
        },
        In...);
  }

  /// Calls \p F with the machine, each thread and its cells of the inputs.
  template <typename Fn, typename... Inputs>
  Slot perThread(Fn F, Inputs... In) {
    Slot Out = P.NumSlots++;
    emit([=](Wave &W) {
      [&](Cell *Result, const auto *...Cells) {
        for (unsigned Lane : W.Active)
          Result[Lane] = F(W.M, W.Threads[Lane], Cells[Lane]...);
      }(W[Out], W[In]...);
    });
    return Out;
  }

  /// The same for an \p F that is slow and does not depend on the thread. It is
  /// called again only when a lane's inputs differ from those before.
  template <typename Fn, typename... Inputs> Slot perValue(Fn F, Inputs... In) {
    Slot Out = P.NumSlots++;
    emit([=](Wave &W) {
      [&](Cell *Result, const auto *...Cells) {
        unsigned Known = W.Active.front();
        for (unsigned Lane : W.Active) {
          if (Lane == Known || ((Cells[Lane].Bits != Cells[Known].Bits ||
                                 Cells[Lane].Marks != Cells[Known].Marks) ||
                                ...)) {
            Known = Lane;
            Result[Lane] = F(W.M, W.Threads[Lane], Cells[Lane]...);
          }
          Result[Lane] = Result[Known];
        }
      }(W[Out], W[In]...);
    });
    return Out;
  }

  /// Notes that the shader needs its threads in quads.
  void useQuads();

  /// Calls \p Make with each element of the operands; a scalar repeats.
  Slots each(llvm::ArrayRef<Slots> Operands,
             llvm::function_ref<Slot(llvm::ArrayRef<Slot>)> Make);

private:
  struct Callee {
    Label Start;
    Slots Result;
    llvm::SmallVector<const llvm::Function *, 4> Calls;
  };

  Label newLabel();
  void trace(const llvm::Value &V, const Slots &Result);
  void place(Label L) { P.Labels[L] = P.Code.size(); }
  Callee &callee(const llvm::Function &F);
  void decodeFunction(const llvm::Function &F);
  Slots decodeInstruction(const llvm::Instruction &I);
  Slots decodeCall(const llvm::CallInst &Call);
  void decodeTerminator(const llvm::Instruction &I,
                        llvm::function_ref<Label(const llvm::BasicBlock *)> To);
  Slots incoming(const llvm::PHINode &Phi);
  const llvm::Function *findRecursion(const llvm::Function &F,
                                      llvm::DenseMap<const void *, bool> &Done);

  void addLeaves(llvm::Type *Ty, uint64_t Offset, Leaves &Out);
  bool flatten(const llvm::Constant &C, llvm::SmallVectorImpl<Cell> &Out);
  Slots getConstant(const llvm::Constant &C);
  uint64_t allocate(const llvm::Value &V, Storage In, uint64_t Size);
  std::optional<uint64_t> addressOf(const llvm::GlobalVariable &G);
  void readCBufferMembers(const llvm::Module &M);

  llvm::DenseMap<const llvm::Value *, Slots> Values;
  /// Each predecessor writes here, so that a block's phis change all at once.
  llvm::DenseMap<const llvm::PHINode *, Slots> Incoming;
  std::map<std::pair<uint64_t, uint8_t>, Slot> Constants;
  std::map<const llvm::Function *, Callee> Callees;
  std::vector<const llvm::Function *> Pending;
  llvm::DenseMap<const llvm::GlobalVariable *, uint64_t> Addresses;
  /// The global with the handle of a cbuffer member's buffer, and its offset.
  llvm::DenseMap<const llvm::Value *,
                 std::pair<const llvm::GlobalVariable *, uint64_t>>
      Members;
  bool TooLarge = false;
};

} // namespace dxstep::exec

#endif
