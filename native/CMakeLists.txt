file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/native/driver/programs/")

# The files that see Clang's AST share a precompiled header of their own.
set(clang_pattern "/native/(frontend|extensions|driver/views|driver/tools/clang)/")
set(clang_sources ${sources})
list(FILTER clang_sources INCLUDE REGEX "${clang_pattern}")
list(FILTER sources EXCLUDE REGEX "${clang_pattern}")
# These run for every instruction, line or step, so they are compiled for speed.
set(hot_pattern "/native/(execute/|pipeline/(Fingerprint|ModuleText|Recorder)|support/(LineDiff|Schema))")
set(hot_sources ${sources})
list(FILTER hot_sources INCLUDE REGEX "${hot_pattern}")
list(FILTER sources EXCLUDE REGEX "${hot_pattern}")

include(../cmake/EmbedFiles.cmake)
file(GLOB_RECURSE preludes CONFIGURE_DEPENDS extensions/*.hlsl)
embed_files("${CMAKE_CURRENT_BINARY_DIR}/EmbeddedFiles.cpp" "${DXSTEP_LLVM}/hlsl" ${preludes})

# The headers api/*.h, from the commands' declarations.
set(generated "${PROJECT_BINARY_DIR}/generated")
file(GLOB schema CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/schema/*.ts")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${schema})
execute_process(COMMAND node --import tsx schema/generate.ts "${generated}"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" COMMAND_ERROR_IS_FATAL ANY)

# Object libraries, because nothing refers to a command but its registration.
add_library(dxstepCore OBJECT ${sources} "${CMAKE_CURRENT_BINARY_DIR}/EmbeddedFiles.cpp")
add_library(dxstepClang OBJECT ${clang_sources})
add_library(dxstepHot OBJECT ${hot_sources})
target_compile_options(dxstepHot PRIVATE -O2)
target_precompile_headers(dxstepCore PRIVATE support/PrecompiledLLVM.h)
target_precompile_headers(dxstepHot PRIVATE support/PrecompiledLLVM.h)
target_precompile_headers(dxstepClang PRIVATE support/PrecompiledClang.h)

add_library(dxstepNative INTERFACE)
target_include_directories(dxstepNative INTERFACE . "${generated}")
target_link_libraries(dxstepNative INTERFACE LLVM)
# Each of these stands in for the one function of LLVM's whose symbol it names.
foreach(wrapper frontend/Includes.cpp extensions/payloads/PointerTypes.cpp
    extensions/language/EmptyStructs.cpp)
  file(STRINGS ${wrapper} symbol REGEX "_ZN")
  string(REGEX MATCH "_ZN[A-Za-z0-9_]+" symbol "${symbol}")
  target_link_options(dxstepNative INTERFACE "-Wl,--wrap=${symbol}")
endforeach()
# From scripts/batches.ts. Without it, each file is compiled alone.
include("${PROJECT_BINARY_DIR}/groups.cmake" OPTIONAL)
foreach(part dxstepCore dxstepClang dxstepHot)
  set_target_properties(${part} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_include_directories(${part} PRIVATE . "${generated}")
  target_link_libraries(${part} PRIVATE LLVM)
  target_sources(dxstepNative INTERFACE $<TARGET_OBJECTS:${part}>)
endforeach()

add_executable(dxstep-command EXCLUDE_FROM_ALL driver/programs/RunCommand.cpp)
target_link_libraries(dxstep-command PRIVATE dxstepNative)

if(NOT EMSCRIPTEN)
  # The benchmark's baseline. Its main() is Clang's own, from the library.
  add_executable(clang-dxc EXCLUDE_FROM_ALL support/Setup.cpp)
  target_include_directories(clang-dxc PRIVATE .)
  target_link_libraries(clang-dxc PRIVATE LLVM)
  # Clang finds its headers by its own path and its major version.
  file(STRINGS "${DXSTEP_LLVM}/include/llvm/Config/llvm-config.h" major REGEX "define LLVM_VERSION_MAJOR")
  string(REGEX MATCH "[0-9]+" major "${major}")
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/lib/clang/${major}")
  file(CREATE_LINK "${DXSTEP_LLVM}/hlsl" "${PROJECT_BINARY_DIR}/lib/clang/${major}/include" SYMBOLIC)
endif()
