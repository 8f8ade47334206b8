// The headers that the files which see Clang's AST need, compiled once.

#ifndef DXSTEP_SUPPORT_PRECOMPILEDCLANG_H
#define DXSTEP_SUPPORT_PRECOMPILEDCLANG_H

#include "support/PrecompiledLLVM.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/Attr.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Sema.h"

#endif
