add_executable(dxstep Bindings.cpp)
target_link_libraries(dxstep PRIVATE dxstepNative embind)
target_compile_definitions(dxstep PRIVATE EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
set_target_properties(dxstep PROPERTIES
  SUFFIX .mjs
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_SOURCE_DIR}/engine"
  LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/system.js")
target_link_options(dxstep PRIVATE
  ${DXSTEP_LINK_LEVEL} --no-entry -fno-rtti -DEMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0
  "--js-library=${CMAKE_CURRENT_SOURCE_DIR}/system.js" --emit-tsd=dxstep.d.ts
  # The caller compiles the wasm file, so the same loader serves Node.
  -sENVIRONMENT=worker -sINCOMING_MODULE_JS_API=instantiateWasm,printErr
  -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sASSERTIONS=0
  -sEXPORTED_RUNTIME_METHODS=HEAPU8,stackSave,stackRestore)
if(DXSTEP_LINK_LEVEL STREQUAL "-Oz")
  # For scripts/split/, which could not move a cold function out of the hot one that it was inlined into.
  target_link_options(dxstep PRIVATE
    --emit-symbol-map -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=60)
endif()
