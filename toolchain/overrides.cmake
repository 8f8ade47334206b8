# Per-file options for LLVM's own CMake project, so that its source needs no patch.
# LLVM includes this file through CMAKE_PROJECT_LLVM_INCLUDE.

add_compile_options("-ffile-prefix-map=${CMAKE_SOURCE_DIR}=llvm"
                    "-ffile-prefix-map=${CMAKE_BINARY_DIR}=build")
get_filename_component(DXSTEP_MONOREPO "${CMAKE_SOURCE_DIR}" DIRECTORY)
add_compile_options("-ffile-prefix-map=${DXSTEP_MONOREPO}/=")

# em++ is a script that takes a fifth of a second to start, so the Clang behind it is called directly.
if(EMSCRIPTEN)
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" --cflags
    OUTPUT_VARIABLE flags OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND "${EMSCRIPTEN_ROOT_PATH}/em-config" LLVM_ROOT
    OUTPUT_VARIABLE folder OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "<CMAKE_CXX_COMPILER>" "\"${folder}/clang++\" ${flags}"
    CMAKE_CXX_COMPILE_OBJECT "${CMAKE_CXX_COMPILE_OBJECT}")
endif()

# The precompiled headers hold NDEBUG and the default macros, so a file with other options cannot use them.
function(dxstep_set_options target pattern options)
  get_target_property(directory ${target} SOURCE_DIR)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "${pattern}.*\\.cpp$")
  list(TRANSFORM sources PREPEND "${directory}/")
  set_source_files_properties(${sources} TARGET_DIRECTORY ${target}
    PROPERTIES COMPILE_OPTIONS "${options}" SKIP_PRECOMPILE_HEADERS ON)
endfunction()

# Gives the first target a precompiled header, in the place of LLVM's, and has the others use it.
function(dxstep_share_headers headers owner)
  set_target_properties(${owner} ${ARGN} PROPERTIES PRECOMPILE_HEADERS "")
  set_property(TARGET ${owner} PROPERTY PRECOMPILE_HEADERS_REUSE_FROM)
  list(TRANSFORM headers REPLACE ".+" "<\\0>")
  target_precompile_headers(${owner} PRIVATE ${headers})
  if(ARGN)
    set_target_properties(${ARGN} PROPERTIES PRECOMPILE_HEADERS_REUSE_FROM ${owner})
  endif()
endfunction()

function(dxstep_tune_for_wasm)
  # Most of a file's time goes to these headers.
  set(sema
    clang/AST/pch.h clang/Basic/TargetInfo.h clang/Lex/Preprocessor.h clang/Sema/Initialization.h
    clang/Sema/Lookup.h clang/Sema/ScopeInfo.h clang/Sema/Sema.h clang/Sema/Template.h)
  dxstep_share_headers("${sema}" obj.clangSema obj.clangParse obj.clangFrontend obj.clangLex)
  # It has classes of the same names as the AST's.
  dxstep_set_options(obj.clangLex ModuleMapFile "")
  dxstep_share_headers("llvm/IR/pch.h;llvm/Analysis/TargetTransformInfo.h" dxstepTools)
  # All of this target has assertions, so its header can have them too.
  target_compile_options(LLVMDirectXCodeGen PRIVATE -UNDEBUG)
  dxstep_share_headers("llvm/IR/pch.h;llvm/Analysis/DXILResource.h" LLVMDirectXCodeGen)

  # Little of a run's time is spent in these, and much of the download.
  foreach(library Analysis CodeGen Driver Frontend Serialization)
    target_compile_options(obj.clang${library} PRIVATE -Oz)
  endforeach()
  foreach(library CodeGen Coroutines Instrumentation MC ObjectYAML Passes SelectionDAG Vectorize ipo)
    target_compile_options(LLVM${library} PRIVATE -Oz)
  endforeach()
  target_compile_options(dxstepTools PRIVATE -Oz)
  # Its time is quadratic in a block's length, which is most of the time of an unrolled loop.
  dxstep_set_options(LLVMVectorize "^SLPVectorizer" -O2)
  # A third of a traced run is spent in these.
  dxstep_set_options(LLVMCore AsmWriter -O3)
  dxstep_set_options(LLVMSupport "^(FormattedStream|JSON|raw_ostream)" -O3)
endfunction()

function(dxstep_override)
  # In wasm a null or wrongly cast pointer does not trap: without assertions, bad input gives silent nonsense.
  foreach(target LLVMDirectXIRPasses LLVMDXILBitWriter LLVMFrontendHLSL)
    dxstep_set_options(${target} "" -UNDEBUG)
  endforeach()
  dxstep_set_options(LLVMAnalysis "DXIL" -UNDEBUG)
  foreach(library AST CodeGen Lex Parse Sema)
    dxstep_set_options(obj.clang${library} "(HLSL|DirectX)" -UNDEBUG)
  endforeach()

  # Parts of LLVM's tools that have no library of their own.
  file(GLOB reducer "${CMAKE_SOURCE_DIR}/tools/llvm-reduce/deltas/*.cpp")
  add_library(dxstepTools OBJECT ${reducer}
    tools/llvm-reduce/DeltaManager.cpp
    tools/llvm-reduce/ReducerWorkItem.cpp
    tools/obj2yaml/dxcontainer2yaml.cpp)
  target_include_directories(dxstepTools PRIVATE tools/llvm-reduce)
  target_compile_options(dxstepTools PRIVATE -fno-rtti -fno-exceptions)
  add_dependencies(dxstepTools intrinsics_gen vt_gen)

  if(EMSCRIPTEN)
    dxstep_tune_for_wasm()
  else()
    dxstep_set_options(LLVMDirectXCodeGen "" -UNDEBUG)
  endif()
endfunction()
cmake_language(DEFER CALL dxstep_override)
