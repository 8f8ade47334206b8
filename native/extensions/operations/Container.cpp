// Mends what LLVM writes into the container about atomics and bindings.

#include "dxil/Placeholders.h"
#include "dxil/Resources.h"
#include "extensions/handles/Handles.h"
#include "extensions/operations/Passes.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/BinaryFormat/DXContainer.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/Bitstream/BitstreamReader.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using dxbc::PSV::v2::ResourceBindInfo;

namespace dxstep {

/// The bit at which the code of each atomicrmw record starts.
static SmallVector<uint64_t> findAtomicRecords(StringRef Bitcode) {
  SmallVector<uint64_t> Found;
  BitstreamCursor Stream(Bitcode);
  constexpr unsigned MagicBits = 32;
  cantFail(Stream.JumpToBit(MagicBits));
  std::optional<BitstreamBlockInfo> Abbreviations;
  unsigned Depth = 0;
  do {
    const BitstreamEntry Entry = cantFail(Stream.advance());
    const uint64_t Start = Stream.GetCurrentBitNo();
    if (Entry.Kind == BitstreamEntry::Record) {
      if (cantFail(Stream.skipRecord(Entry.ID)) ==
              bitc::FUNC_CODE_INST_ATOMICRMW &&
          Depth == 2)
        Found.push_back(Start);
    } else if (Entry.Kind != BitstreamEntry::SubBlock) {
      --Depth;
    } else if (Entry.ID == bitc::BLOCKINFO_BLOCK_ID) {
      Abbreviations = cantFail(Stream.ReadBlockInfoBlock());
      Stream.setBlockInfo(Abbreviations ? &*Abbreviations : nullptr);
    } else if (Entry.ID == bitc::MODULE_BLOCK_ID ||
               Entry.ID == bitc::FUNCTION_BLOCK_ID) {
      cantFail(Stream.EnterSubBlock(Entry.ID));
      ++Depth;
    } else {
      cantFail(Stream.SkipBlock());
    }
  } while (Depth > 0);
  return Found;
}

void recodeAtomics(Module &M) {
  // A code is written five bits at a time, and these differ only in the first.
  constexpr unsigned Difference =
      bitc::FUNC_CODE_INST_ATOMICRMW ^ bitc::FUNC_CODE_INST_ATOMICRMW_OLD;
  static_assert(Difference < 32);
  for (StringRef Part : {"dx.dxil", "dx.ildb"})
    editPart(M, Part, [](std::string &Bytes) {
      for (uint64_t Start : findAtomicRecords(Bytes))
        for (uint64_t Bit : seq(Start, Start + 5))
          if ((Difference >> (Bit - Start)) & 1)
            Bytes[Bit / 8] = static_cast<char>(Bytes[Bit / 8] ^ (1 << Bit % 8));
    });
}

bool hasFeedbackMaps(Module &M) {
  return any_of(M, [](const Function &F) {
    const auto *Call =
        F.use_empty() ? nullptr : dyn_cast<CallInst>(F.user_back());
    const Operation *Op = Call ? matchPlaceholder(*Call) : nullptr;
    return Op && Op->Sets == Flag::SamplerFeedback;
  });
}

void markFeedbackMaps(Module &M) {
  Registers All;
  for (const Resource &R : readResourceMetadata(M))
    All.emplace_back(R.Space, R.Register.value_or(0));
  editBindings(M, All, [](ResourceBindInfo &Info) {
    using enum dxbc::PSV::ResourceKind;
    if (Info.Kind == FeedbackTexture2D || Info.Kind == FeedbackTexture2DArray)
      Info.Type = dxbc::PSV::ResourceType::UAVTyped;
  });
}

static bool isWideAtomic(const Instruction &I) {
  return isa<AtomicRMWInst, AtomicCmpXchgInst>(I) &&
         I.getOperand(1)->getType()->isIntegerTy(64);
}

bool hasWideAtomics(Module &M) {
  return any_of(
      M, [](Function &F) { return any_of(instructions(F), isWideAtomic); });
}

Registers findWideAtomicResources(Module &M) {
  auto Number = [](Value *V) { return cast<ConstantInt>(V)->getZExtValue(); };
  Registers Found;
  for (IntrinsicInst *Binding : findBindings(M))
    for (User *U : Binding->users())
      if (const Operation *Op = matchPlaceholder(*cast<Instruction>(U));
          Op && Op->isAtomic() && U->getType()->isIntegerTy(64))
        Found.emplace_back(Number(Binding->getArgOperand(0)),
                           Number(Binding->getArgOperand(1)));
  return Found;
}

void markWideAtomicResources(Module &M, const Registers &Used) {
  editBindings(M, Used, [](ResourceBindInfo &Info) {
    if (Info.Type >= dxbc::PSV::ResourceType::UAVTyped)
      Info.Flags.Bits.UsedByAtomic64 = true;
  });
}

} // namespace dxstep
