// The command "sameProgram": whether two results differ in anything but names,
// attributes and hints.

#include "api/SameProgramCommand.h"
#include "dxil/Metadata.h"
#include "dxil/Resources.h"
#include "inspect/Snapshot.h"
#include "support/Command.h"
#include "support/Printed.h"

using namespace llvm;
using namespace dxstep;

static void stripIncidentals(BasicBlock &Block) {
  Block.setName("");
  for (Instruction &I : Block) {
    I.setName("");
    const unsigned Precise = I.getContext().getMDKindID("dx.precise");
    I.eraseMetadataIf([&](unsigned Kind, MDNode *) { return Kind != Precise; });
    if (auto *Call = dyn_cast<CallInst>(&I)) {
      Call->setAttributes({});
      Call->setTailCall(false);
    }
  }
}

/// From dxil-globals on, each part of the container is a global.
static bool isPart(const GlobalVariable &Global) {
  return Global.hasSection() &&
         !is_contained({"DXIL", "ILDB", "HASH", "llvm.metadata"},
                       Global.getSection());
}

static std::string essenceOf(Module &M) {
  return printWith([&](raw_ostream &OS) {
    for (const EntryRecord &Entry : readEntryRecords(M))
      OS << Entry.flags() << '\n';
    const ResourceTable Resources(M);
    for (const Resource &R : Resources.all())
      OS << R.label() << ' ' << R.Bytes << '\n';
    for (const GlobalVariable &Global : M.globals())
      if (Global.hasInitializer() &&
          (Global.hasSection() ? isPart(Global) : !Global.use_empty()))
        OS << *Global.getInitializer() << '\n';
    for (Function &F : M.getFunctionDefs()) {
      for_each(F, stripIncidentals);
      F.setAttributes({});
      OS << F;
    }
  });
}

static Expected<bool> sameProgram(const api::Empty &, Host &H) {
  SmallVector<std::string, 2> Essences;
  for (StringRef Name : {"a", "b"}) {
    Expected<std::unique_ptr<Snapshot>> Step = Snapshot::load(H, Name);
    if (!Step)
      return Step.takeError();
    Essences.push_back(essenceOf((*Step)->module()));
  }
  return Essences[0] == Essences[1];
}

static const RegisterCommand<api::SameProgramCommand, sameProgram> Registration;
