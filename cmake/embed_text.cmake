# Writes generated/embedded_NAME.hpp with each file of `folder` as a string named after it: under the name "shaders",
# sprite.vert becomes shaders::sprite_vert.
function(batchwork_embed_text name folder)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(strings "")
  foreach(file IN LISTS files)
    cmake_path(GET file FILENAME variable)
    string(MAKE_C_IDENTIFIER ${variable} variable)
    file(READ ${file} source)
    # MSVC takes at most 16 KB in one literal, so each paragraph gets its own.
    string(REPLACE "\n\n" "\n\n)text\" R\"text(" source "${source}")
    string(APPEND strings "inline constexpr const char* ${variable} = R\"text(${source})text\";\n")
  endforeach()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/embedded_${name}.hpp
    CONTENT "#pragma once\nnamespace batchwork::@name@ {\n@strings@}\n" @ONLY)
endfunction()
