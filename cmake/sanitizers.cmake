set(BATCHWORK_SANITIZE "" CACHE STRING "Clang's sanitizers to build with, such as address,undefined")
if(BATCHWORK_SANITIZE)
  add_compile_options(-gline-tables-only -fno-omit-frame-pointer -fsanitize=${BATCHWORK_SANITIZE}
    -fno-sanitize-recover=all -fsanitize-ignorelist=${PROJECT_SOURCE_DIR}/tests/ubsan-ignore.txt)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${BATCHWORK_SANITIZE})
endif()
