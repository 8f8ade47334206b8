# Writes the definition of dxstep::embeddedFiles(): Clang's headers in `headers` under include/,
# and the other files given under dxstep/.
function(embed_files output headers)
  file(GLOB_RECURSE names RELATIVE "${headers}" "${headers}/*")
  set(paths ${names})
  list(TRANSFORM names PREPEND "include/")
  list(TRANSFORM paths PREPEND "${headers}/")
  foreach(path IN LISTS ARGN)
    cmake_path(GET path FILENAME name)
    list(APPEND names "dxstep/${name}")
    list(APPEND paths "${path}")
  endforeach()

  set(arrays "")
  set(entries "")
  foreach(name path IN ZIP_LISTS names paths)
    string(MAKE_C_IDENTIFIER "${name}" id)
    string(APPEND arrays "static const char ${id}[] = {\n#embed \"${path}\" suffix(,)\n0};\n")
    string(APPEND entries "  {\"${name}\", {${id}, sizeof(${id}) - 1}},\n")
  endforeach()
  file(CONFIGURE OUTPUT "${output}" @ONLY CONTENT [[
#include "support/EmbeddedFiles.h"
#pragma clang diagnostic ignored "-Wc23-extensions"
#pragma clang diagnostic ignored "-Wc++11-narrowing"
@arrays@
static const dxstep::EmbeddedFile Files[] = {
@entries@};
llvm::ArrayRef<dxstep::EmbeddedFile> dxstep::embeddedFiles() { return Files; }
]])
endfunction()
