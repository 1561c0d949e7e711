# Gives each library NAME a target batchwork_NAME. It stands for the enclosing project's own target if there is one,
# else for an installed package, and else for upstream's sources at a pinned version.
include(${CMAKE_CURRENT_LIST_DIR}/fetch.cmake)

find_package(Threads REQUIRED)
batchwork_library(glm PACKAGE glm CONFIG TARGETS glm::glm FROM g-truc/glm 1.0.3 INCLUDE . INSTALL glm)
batchwork_library(fmt PACKAGE fmt CONFIG TARGETS fmt::fmt FROM fmtlib/fmt 12.2.0 INCLUDE include
  DEFINE FMT_HEADER_ONLY)
batchwork_library(hwy PACKAGE hwy CONFIG TARGETS hwy::hwy FROM google/highway 1.2.0 INCLUDE .
  SOURCES hwy/abort.cc hwy/per_target.cc hwy/targets.cc DEFINE HWY_STATIC_DEFINE)
batchwork_library(zlib PACKAGE ZLIB TARGETS ZLIB::ZLIB FROM madler/zlib v1.3.1 INCLUDE .
  SOURCES adler32.c compress.c crc32.c deflate.c inf*.c trees.c uncompr.c zutil.c)
batchwork_library(zstd PACKAGE zstd CONFIG TARGETS zstd::libzstd_shared zstd::libzstd_static
  FROM facebook/zstd v1.5.7 INCLUDE lib SOURCES lib/common/*.c lib/decompress/*.c DEFINE ZSTD_DISABLE_ASM)
batchwork_library(pugixml PACKAGE pugixml CONFIG TARGETS pugixml::pugixml FROM zeux/pugixml v1.14 INCLUDE src
  SOURCES src/pugixml.cpp)
batchwork_headers(stb stb_image.h FROM nothings/stb 5736b15f7ea0ffb08dd38af21067c314d6a3aae9 . stb)
batchwork_headers(xxhash xxhash.h FROM Cyan4973/xxHash v0.8.3 .)
batchwork_headers(utfcpp utf8.h FROM nemtrif/utfcpp v4.0.5 source utf8cpp)
batchwork_headers(rapidjson rapidjson/document.h FROM Tencent/rapidjson
  24b5e7a8b27f42fa16b96fc70aade9106cf7102f include)

# RapidJSON 1.1.0 has a template that newer Clang refuses even though nothing instantiates it.
if(CMAKE_CXX_COMPILER_ID MATCHES Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 19)
  target_compile_options(batchwork_rapidjson INTERFACE
    -fdelayed-template-parsing -Wno-delayed-template-parsing-in-cxx20)
endif()

set(glad_dir ${PROJECT_BINARY_DIR}/glad)
if(NOT EXISTS ${glad_dir}/include/glad/gl.h)
  find_program(BATCHWORK_GLAD glad DOC "The generator of glad 2")
  set(glad ${BATCHWORK_GLAD})
  if(NOT BATCHWORK_GLAD)
    find_package(Python3 REQUIRED)
    batchwork_fetch(glad Dav1dde/glad v2.0.2)
    set(glad ${CMAKE_COMMAND} -E chdir ${fetched} ${Python3_EXECUTABLE} -m glad)
  endif()
  execute_process(
    COMMAND ${glad} --quiet --reproducible --api gl:core=3.3 --extensions GL_ARB_buffer_storage,GL_KHR_debug
            --out-path ${glad_dir} c --mx --header-only
    RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "glad 2 could not write the OpenGL loader. It needs Python with Jinja: pip install jinja2")
  endif()
endif()
add_library(batchwork_glad INTERFACE)
target_include_directories(batchwork_glad SYSTEM INTERFACE ${glad_dir}/include)

if(BATCHWORK_OVERLAY OR BATCHWORK_PROGRAMS)
  include(${CMAKE_CURRENT_LIST_DIR}/find_overlay_dependencies.cmake)
  batchwork_library(imgui TARGETS imgui::imgui FROM ocornut/imgui v1.90.1 INCLUDE . backends
    SOURCES imgui*.cpp backends/imgui_impl_opengl3.cpp INSTALL ./ backends/)
endif()

if(BATCHWORK_PROGRAMS)
  batchwork_headers(cli11 CLI/CLI.hpp FROM CLIUtils/CLI11 v2.4.1 include)
  if(NOT TARGET glfw)
    set(GLFW_LIBRARY_TYPE STATIC)
    set(GLFW_INSTALL OFF)
    set(GLFW_BUILD_DOCS OFF CACHE BOOL "Build GLFW's documentation")
    set(GLFW_BUILD_WAYLAND OFF CACHE BOOL "Build GLFW for Wayland too")
    find_package(glfw3 CONFIG QUIET)
  endif()
  if(NOT TARGET glfw)
    FetchContent_Declare(glfw URL https://github.com/glfw/glfw/archive/3.4.tar.gz SYSTEM)
    FetchContent_MakeAvailable(glfw)
    set_target_properties(glfw PROPERTIES UNITY_BUILD OFF)
  endif()
  if(BATCHWORK_EGL)
    find_package(OpenGL QUIET COMPONENTS EGL)
  endif()
  find_package(SDL2 CONFIG QUIET)
endif()
