cmake_minimum_required(VERSION 3.25)
project(dxstep LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(DXSTEP_LLVM "" CACHE PATH "The built LLVM; `npm run build` gets it and sets this")
set(DXSTEP_LINK_LEVEL "-O1" CACHE STRING "-O1 links in seconds; -Oz takes minutes and is smaller")
if(NOT EXISTS "${DXSTEP_LLVM}/lib/libLLVM.a")
  message(FATAL_ERROR "DXSTEP_LLVM is not a built LLVM. Run `npm run build`.")
endif()

add_library(LLVM INTERFACE)
target_include_directories(LLVM SYSTEM INTERFACE
  "${DXSTEP_LLVM}/include" "${DXSTEP_LLVM}/include/directx" "${DXSTEP_LLVM}/include/tools"
  "${DXSTEP_LLVM}/include/tools/llvm-reduce")
target_compile_options(LLVM INTERFACE -fno-rtti -fno-exceptions)
target_link_libraries(LLVM INTERFACE "${DXSTEP_LLVM}/lib/libLLVM.a")
if(EMSCRIPTEN)
  # What toolchain/objects.txt leaves out is linked to stubs that stop the run.
  target_link_options(LLVM INTERFACE
    -Wno-version-check -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0
    "-Wl,--allow-undefined-file=${DXSTEP_LLVM}/lib/left-out.txt"
    -sSTACK_SIZE=8MB -Wl,--stack-first -sINITIAL_HEAP=48MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=1GB)
  add_compile_options("-ffile-prefix-map=${DXSTEP_LLVM}/=" "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=")
else()
  # Here it gets the address 0.
  target_link_options(LLVM INTERFACE -no-pie -Wl,--gc-sections "${DXSTEP_LLVM}/lib/left-out.ld")
  add_compile_options(-fno-pie)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
endif()

add_compile_options(-Wall -Wextra -Wno-missing-designated-field-initializers)

add_subdirectory(native)

# The functions of Clang's that the extensions stand in for. It takes lld to redirect every call.
set(wraps native/extensions/language/Wraps.def)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${wraps})
file(READ ${wraps} wrapped)
string(REGEX MATCHALL "_ZN[A-Za-z0-9_]+" wrapped "${wrapped}")
list(TRANSFORM wrapped PREPEND "-Wl,--wrap=")
target_link_options(dxstepNative INTERFACE ${wrapped})

if(EMSCRIPTEN)
  add_subdirectory(wasm-bindings)
endif()
add_subdirectory(tests/unit EXCLUDE_FROM_ALL)
