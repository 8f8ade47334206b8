// Clang's ParseAST in parts: its own headers, the user's, and the user's file.
// Nothing is left on the stack in between, so the engine's memory can be copied
// there (see driver/Preamble.h).

#ifndef DXSTEP_FRONTEND_SPLITPARSE_H
#define DXSTEP_FRONTEND_SPLITPARSE_H

#include "support/Hooks.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Parse/Parser.h"

namespace dxstep {

class SplitParse {
public:
  /// Makes the consumers of the AST. They come after those of the hooks.
  using CreateConsumers =
      std::function<void(clang::CompilerInstance &,
                         std::vector<std::unique_ptr<clang::ASTConsumer>> &)>;

  SplitParse(clang::CompilerInstance &Compiler, Hooks &Extra,
             CreateConsumers Create);

  /// False if there is nothing more to parse, as after an error.
  bool readHeaders();

  /// Parses \p File up to byte \p End, where a semicolon must stand, and
  /// nothing but spaces after it. False if the rest cannot be parsed apart from
  /// that.
  bool readIncludes(const clang::FrontendInputFile &File, unsigned End);

  /// Goes on from there in \p Text, which is that file as it really is and no
  /// longer, and ends the translation unit.
  void readRest(llvm::StringRef Text);

  /// Parses \p File, which need not be the one that Clang was given at first,
  /// and ends the translation unit.
  void readSource(const clang::FrontendInputFile &File);

  /// Both of those within Clang's action, whose reader of -rootsig-define keeps
  /// the macro's name on the stack.
  void readAll();

  /// Frees the AST and its consumers.
  void end();

private:
  class Action;

  void startParser();
  void execute();
  bool isFaultless() const;
  bool parseDeclaration();
  bool enter(const clang::FrontendInputFile &File);
  void finish();

  clang::CompilerInstance &Compiler;
  Hooks &Extra;
  clang::HLSLFrontendAction Wrapper;
  std::unique_ptr<clang::Parser> Parser;
  std::optional<SourcePart> Part;
  /// The main file's.
  clang::Lexer *MainLexer = nullptr;
  bool Begun = false;
  bool GoesOn = false;
};

} // namespace dxstep

#endif
