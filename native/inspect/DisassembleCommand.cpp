// The command "disassemble": checks the request's file "container", and writes
// its program as text to "program.ll" and DXC's reflection data to "names.ll".
// Each is written as soon as it is read, so a later error loses neither.

#include "api/DisassembleCommand.h"
#include "inspect/container/Parts.h"
#include "support/Command.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/LLVMContext.h"

using namespace llvm;
using namespace dxstep;

static Error disassemble(const ContainerPart &Part, StringRef File, Host &H) {
  LLVMContext Context;
  // Else the reader warns that it drops LLVM 3.7's debug information.
  Context.setDiagnosticHandlerCallBack([](const DiagnosticInfo *, void *) {});
  Expected<Program> P = Program::read(Part);
  Expected<std::unique_ptr<Module>> M =
      P ? P->parse(Context) : Expected<std::unique_ptr<Module>>(P.takeError());
  if (!M)
    return createStringError("the container's " + Part.Name +
                             " part is corrupt: " + toString(M.takeError()));
  // DXC's annotations name a type by an undef of it, which as text parses only
  // if the type has a body. A template that is never instantiated has none.
  if (Part.Name == "STAT")
    for (StructType *Ty : (*M)->getIdentifiedStructTypes())
      if (Ty->isOpaque())
        Ty->setBody(ArrayRef<Type *>());
  std::string Text;
  raw_string_ostream(Text) << **M;
  H.writeFile(File, Text);
  return Error::success();
}

static Expected<std::nullptr_t> run(const api::Empty &, Host &H) {
  std::string Bytes = H.readFile("container").value_or("");
  Expected<Container> C = Container::read(Bytes);
  if (!C)
    return C.takeError();

  if (const ContainerPart *Code = C->find("DXIL")) {
    if (Error E = disassemble(*Code, "program.ll", H))
      return std::move(E);
    if (const ContainerPart *Names = C->find("STAT"))
      if (Error E = disassemble(*Names, "names.ll", H))
        return std::move(E);
  } else if (C->find("SHEX") || C->find("SHDR")) {
    return createStringError("the container holds bytecode of shader model 4 "
                             "or 5, which is not DXIL");
  } else if (!C->find("RTS0")) {
    return createStringError(
        "the container has no DXIL part and no root signature");
  }
  if (Error E = checkParts(*C))
    return std::move(E);
  return nullptr;
}

static const RegisterCommand<api::DisassembleCommand, run> Registration;
