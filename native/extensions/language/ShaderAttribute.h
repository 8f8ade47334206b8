// Reads an entry point's attributes from tokens, before Clang sees them.

#ifndef DXSTEP_EXTENSIONS_LANGUAGE_SHADERATTRIBUTE_H
#define DXSTEP_EXTENSIONS_LANGUAGE_SHADERATTRIBUTE_H

#include "extensions/language/Tokens.h"
#include "clang/AST/Attr.h"

namespace dxstep {

/// The stage of a `[shader("...")]` that opens at \p I; unknown for all else.
inline llvm::Triple::EnvironmentType markedStage(const Tokens &Source,
                                                 size_t I) {
  llvm::Triple::EnvironmentType Stage = llvm::Triple::UnknownEnvironment;
  if (Source.word(I + 1) == "shader" && Source.isAttribute(I) &&
      Source[I + 3].is(clang::tok::string_literal))
    clang::HLSLShaderAttr::ConvertStrToEnvironmentType(
        llvm::StringRef(Source.preprocessor().getSpelling(Source[I + 3]))
            .trim('"'),
        Stage);
  return Stage;
}

/// The place of the name of the function that the attribute at \p I is on.
inline clang::SourceLocation markedFunction(const Tokens &Source, size_t I) {
  size_t At = Source.skipAttributes(I);
  while (At < Source.size() && (Source[At + 1].isNot(clang::tok::l_paren) ||
                                Source[At].isNot(clang::tok::identifier)))
    At = Source.next(At);
  return Source[At].getLocation();
}

} // namespace dxstep

#endif
