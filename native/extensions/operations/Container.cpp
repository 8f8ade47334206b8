// Mends what LLVM writes into the container about atomics and bindings.

#include "extensions/handles/Handles.h"
#include "extensions/operations/Operations.h"
#include "extensions/operations/Passes.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/BinaryFormat/DXContainer.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/Bitstream/BitstreamReader.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using dxbc::PSV::v2::ResourceBindInfo;

namespace dxstep {

static void editPart(Module &M, StringRef Name,
                     function_ref<void(std::string &)> Edit) {
  GlobalVariable *Part = M.getNamedGlobal(Name);
  if (!Part)
    return;
  std::string Bytes(
      cast<ConstantDataArray>(Part->getInitializer())->getRawDataValues());
  Edit(Bytes);
  Part->setInitializer(
      ConstantDataArray::getString(M.getContext(), Bytes, /*AddNull=*/false));
}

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
  editPart(M, "dx.dxil", [](std::string &Bytes) {
    for (uint64_t Start : findAtomicRecords(Bytes))
      for (uint64_t Bit : seq(Start, Start + 5))
        if ((Difference >> (Bit - Start)) & 1)
          Bytes[Bit / 8] = static_cast<char>(Bytes[Bit / 8] ^ (1 << Bit % 8));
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
          Op && Op->Does == Operation::Effect::Writes &&
          U->getType()->isIntegerTy(64))
        Found.emplace_back(Number(Binding->getArgOperand(0)),
                           Number(Binding->getArgOperand(1)));
  return Found;
}

void editBindings(Module &M, const Registers &Chosen,
                  function_ref<void(ResourceBindInfo &)> Edit) {
  using support::endian::read32le;
  editPart(M, "dx.psv0", [&](std::string &Bytes) {
    // After a sized header come a count, the size of a record, and the records.
    char *List = Bytes.data() + 4 + read32le(Bytes.data());
    for (size_t I : seq(read32le(List))) {
      char *Record = List + 8 + (I * read32le(List + 4));
      ResourceBindInfo Info;
      std::memcpy(&Info, Record, sizeof(Info));
      if (is_contained(Chosen, std::pair(Info.Space, Info.LowerBound)))
        Edit(Info);
      std::memcpy(Record, &Info, sizeof(Info));
    }
  });
}

void markWideAtomicResources(Module &M, const Registers &Used) {
  editBindings(M, Used, [](ResourceBindInfo &Info) {
    if (Info.Type >= dxbc::PSV::ResourceType::UAVTyped)
      Info.Flags.Bits.UsedByAtomic64 = true;
  });
}

} // namespace dxstep
