#include "dxil/Parts.h"
#include "llvm/IR/Constants.h"
#include "llvm/Support/Endian.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace dxstep {

void editPart(Module &M, StringRef Name,
              function_ref<void(std::string &)> Edit) {
  GlobalVariable *Part = M.getNamedGlobal(Name);
  if (!Part)
    return;
  std::string Bytes(
      cast<ConstantDataArray>(Part->getInitializer())->getRawDataValues());
  Edit(Bytes);
  Part->replaceInitializer(
      ConstantDataArray::getString(M.getContext(), Bytes, /*AddNull=*/false));
}

void editBindings(Module &M, const Registers &Chosen,
                  function_ref<void(dxbc::PSV::v2::ResourceBindInfo &)> Edit) {
  using support::endian::read32le;
  editPart(M, "dx.psv0", [&](std::string &Bytes) {
    // After a sized header come a count, the size of a record, and the records.
    char *List = Bytes.data() + 4 + read32le(Bytes.data());
    for (size_t I : seq(read32le(List))) {
      char *Record = List + 8 + (I * read32le(List + 4));
      dxbc::PSV::v2::ResourceBindInfo Info;
      std::memcpy(&Info, Record, sizeof(Info));
      if (is_contained(Chosen, std::pair(Info.Space, Info.LowerBound)))
        Edit(Info);
      std::memcpy(Record, &Info, sizeof(Info));
    }
  });
}

void removeParts(Module &M, ArrayRef<StringRef> Names) {
  for (StringRef Name : Names) {
    GlobalVariable *Part = M.getNamedGlobal(Name);
    if (!Part)
      continue;
    removeFromUsedLists(M, [&](Constant *Used) { return Used == Part; });
    Part->removeDeadConstantUsers();
    Part->eraseFromParent();
  }
}

void addPart(Module &M, StringRef Name, StringRef Bytes) {
  Constant *Content =
      ConstantDataArray::getString(M.getContext(), Bytes, /*AddNull=*/false);
  auto *Part = new GlobalVariable(M, Content->getType(), /*isConstant=*/true,
                                  GlobalValue::PrivateLinkage, Content,
                                  "dx." + Name.lower());
  Part->setSection(Name);
  Part->setAlignment(Align(sizeof(uint32_t)));
  appendToCompilerUsed(M, Part);
}

} // namespace dxstep
