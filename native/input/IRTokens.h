// LLVM's lexer, for IR that may not parse.

#ifndef DXSTEP_INPUT_IRTOKENS_H
#define DXSTEP_INPUT_IRTOKENS_H

#include "llvm/AsmParser/LLLexer.h"
#include "llvm/Support/MemoryBuffer.h"

namespace dxstep {

class IRTokens {
public:
  /// \p Text ends in a null byte.
  IRTokens(llvm::StringRef Text, llvm::LLVMContext &Context)
      : Lexer(Text, Sources, Ignored, Context) {
    Sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(Text), {});
  }

  /// Moves on; false at the end, or at the first thing that is no token.
  bool next() {
    Previous = Current;
    Current = Lexer.Lex();
    return Current != llvm::lltok::Eof && Current != llvm::lltok::Error;
  }

  llvm::lltok::Kind kind() const { return Current; }
  llvm::lltok::Kind previous() const { return Previous; }
  llvm::LLLexer *operator->() { return &Lexer; }

private:
  llvm::SourceMgr Sources;
  llvm::SMDiagnostic Ignored;
  llvm::LLLexer Lexer;
  llvm::lltok::Kind Previous = llvm::lltok::Eof;
  llvm::lltok::Kind Current = llvm::lltok::Eof;
};

} // namespace dxstep

#endif
