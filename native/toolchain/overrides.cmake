# Per-file options for LLVM's own CMake project, so that its source needs no patch.
# LLVM includes this file through CMAKE_PROJECT_LLVM_INCLUDE.

add_compile_options("-ffile-prefix-map=${CMAKE_SOURCE_DIR}=llvm"
                    "-ffile-prefix-map=${CMAKE_BINARY_DIR}=build")
get_filename_component(DXSTEP_MONOREPO "${CMAKE_SOURCE_DIR}" DIRECTORY)
add_compile_options("-ffile-prefix-map=${DXSTEP_MONOREPO}/=")

# The precompiled headers hold NDEBUG and the default macros, so a file with other options cannot use them.
function(dxstep_set_options target pattern options)
  get_target_property(directory ${target} SOURCE_DIR)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "${pattern}.*\\.cpp$")
  list(TRANSFORM sources PREPEND "${directory}/")
  set_source_files_properties(${sources} TARGET_DIRECTORY ${target}
    PROPERTIES COMPILE_OPTIONS "${options}" SKIP_PRECOMPILE_HEADERS ON)
endfunction()

function(dxstep_override)
  # In wasm a null or wrongly cast pointer does not trap: without assertions, bad input gives silent nonsense.
  foreach(target LLVMDirectXCodeGen LLVMDirectXIRPasses LLVMDXILBitWriter LLVMFrontendHLSL)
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
endfunction()
cmake_language(DEFER CALL dxstep_override)
