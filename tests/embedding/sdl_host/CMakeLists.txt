# A game with its own glad, stb_image, Dear ImGui and SDL2 window, and strict warnings.
cmake_minimum_required(VERSION 3.25)
project(host C CXX)

find_package(batchwork REQUIRED COMPONENTS overlay)
find_package(SDL2 REQUIRED CONFIG)
find_path(STB_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
execute_process(COMMAND glad --quiet --reproducible --api gl:core=3.3 --extensions= --out-path glad c
  WORKING_DIRECTORY ${PROJECT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)

add_executable(host main.cpp stb_image.c ${PROJECT_BINARY_DIR}/glad/src/gl.c)
target_include_directories(host SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/glad/include ${STB_DIR})
target_link_libraries(host PRIVATE batchwork::overlay SDL2::SDL2)

# As under add_subdirectory, our headers are not excused as system headers.
set_target_properties(batchwork::batchwork batchwork::overlay PROPERTIES SYSTEM OFF)
set_property(SOURCE main.cpp PROPERTY COMPILE_OPTIONS
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Wold-style-cast -Werror)
