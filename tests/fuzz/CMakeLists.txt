# The tests run the readers over their seeds in every build; only the fuzz preset links them with libFuzzer.
add_library(batchwork_fuzz_readers STATIC readers.cpp)
target_compile_definitions(batchwork_fuzz_readers PRIVATE FUZZ_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(batchwork_fuzz_readers PUBLIC batchwork batchwork_warnings)

if(BATCHWORK_SANITIZE MATCHES fuzzer)
  add_executable(batchwork-fuzz main.cpp)
  target_link_libraries(batchwork-fuzz PRIVATE batchwork_fuzz_readers)
  target_link_options(batchwork-fuzz PRIVATE -fsanitize=fuzzer LINKER:--wrap=_Znwm)
endif()
