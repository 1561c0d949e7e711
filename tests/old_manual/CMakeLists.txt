# The examples of release 0.1, built against the present library for scripts/old_manual_test.sh.
add_executable(batchwork-old-readme readme_game.cpp)
target_link_libraries(batchwork-old-readme PRIVATE batchwork::batchwork batchwork_warnings glfw)

if(TARGET SDL2::SDL2)
  add_executable(batchwork-old-manual examples_test.cpp hosts.cpp named_files.cpp
    ../support/made_fonts.cpp ../support/workspace.cpp)
  target_include_directories(batchwork-old-manual PRIVATE ..)
  target_compile_definitions(batchwork-old-manual PRIVATE
    SOURCE_DIR="${PROJECT_SOURCE_DIR}" BIN_DIR="$<TARGET_FILE_DIR:batchwork-cli>")
  target_compile_options(batchwork-old-manual PRIVATE $<$<CONFIG:Release>:-O0>)
  target_link_libraries(batchwork-old-manual PRIVATE
    batchwork::overlay batchwork_support glfw SDL2::SDL2 GTest::gmock GTest::gtest_main)
endif()
