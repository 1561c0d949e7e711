# Defines an interface target for a library that is only headers.
function(batchwork_headers target header)
  find_path(${target}_INCLUDE_DIR ${header} PATH_SUFFIXES ${ARGN} REQUIRED)
  add_library(${target} INTERFACE)
  target_include_directories(${target} SYSTEM INTERFACE ${${target}_INCLUDE_DIR})
endfunction()

find_package(Threads REQUIRED)
find_package(glm CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
batchwork_headers(batchwork_stb stb_image.h stb)
batchwork_headers(batchwork_xxhash xxhash.h)
batchwork_headers(batchwork_utfcpp utf8.h utf8cpp)
batchwork_headers(batchwork_rapidjson rapidjson/document.h)
# RapidJSON 1.1.0 has a template that newer Clang refuses even though nothing instantiates it.
if(CMAKE_CXX_COMPILER_ID MATCHES Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 19)
  target_compile_options(batchwork_rapidjson INTERFACE
    -fdelayed-template-parsing -Wno-delayed-template-parsing-in-cxx20)
endif()

find_program(BATCHWORK_GLAD glad REQUIRED DOC "The generator of glad 2")
set(glad_dir ${PROJECT_BINARY_DIR}/glad)
if(NOT EXISTS ${glad_dir}/include/glad/gl.h)
  execute_process(
    COMMAND ${BATCHWORK_GLAD} --quiet --reproducible --api gl:core=3.3 --extensions GL_ARB_buffer_storage,GL_KHR_debug
            --out-path ${glad_dir} c --mx --header-only
    COMMAND_ERROR_IS_FATAL ANY)
endif()
add_library(batchwork_glad INTERFACE)
target_include_directories(batchwork_glad SYSTEM INTERFACE ${glad_dir}/include)

if(BATCHWORK_OVERLAY OR BATCHWORK_PROGRAMS)
  include(${CMAKE_CURRENT_LIST_DIR}/imgui.cmake)
endif()
if(BATCHWORK_PROGRAMS)
  find_package(CLI11 CONFIG REQUIRED)
  find_package(glfw3 CONFIG REQUIRED)
  find_package(OpenGL REQUIRED COMPONENTS EGL)
  find_package(SDL2 CONFIG QUIET)
endif()
