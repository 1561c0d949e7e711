# What the programs share: their options, and an OpenGL context without a display.
add_library(batchwork_support STATIC support/command_line.cpp support/headless_egl.cpp support/setting_options.cpp)
target_include_directories(batchwork_support PUBLIC .)
target_compile_definitions(batchwork_support PRIVATE BATCHWORK_VERSION="${PROJECT_VERSION}")
target_link_libraries(batchwork_support PUBLIC batchwork batchwork_warnings fmt::fmt PRIVATE CLI11::CLI11 OpenGL::EGL)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(batchwork-cli ${cli_sources})
set_target_properties(batchwork-cli PROPERTIES OUTPUT_NAME batchwork)
target_link_libraries(batchwork-cli PRIVATE batchwork_support)

add_subdirectory(art)
add_subdirectory(bench)
