include(${PROJECT_SOURCE_DIR}/cmake/embed_text.cmake)
batchwork_embed_text(shaders ${PROJECT_SOURCE_DIR}/shaders)
batchwork_embed_text(report ${CMAKE_CURRENT_SOURCE_DIR}/report)

# What it takes to include the headers in src/, for the library and for its tests.
add_library(batchwork_internals INTERFACE)
target_include_directories(batchwork_internals INTERFACE src ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(batchwork_internals INTERFACE
  batchwork_warnings batchwork_glad batchwork_rapidjson batchwork_stb batchwork_utfcpp batchwork_xxhash)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(batchwork ${sources})
add_library(batchwork::batchwork ALIAS batchwork)
batchwork_group_sources(batchwork 20)
set_target_properties(batchwork PROPERTIES
  POSITION_INDEPENDENT_CODE ON WINDOWS_EXPORT_ALL_SYMBOLS ON
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
# Or the DLL and the command line would write the same batchwork.pdb and batchwork.ilk.
if(MSVC)
  set_target_properties(batchwork PROPERTIES RUNTIME_OUTPUT_NAME libbatchwork)
endif()
target_compile_features(batchwork PUBLIC cxx_std_20)
target_compile_options(batchwork PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
target_include_directories(batchwork PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(batchwork
  PUBLIC batchwork_glm
  PRIVATE $<BUILD_INTERFACE:batchwork_internals> batchwork_fmt batchwork_hwy batchwork_pugixml batchwork_zlib
          batchwork_zstd Threads::Threads)

# Before version 20, libc++ keeps std::stop_token behind an option.
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__cpp_lib_jthread version BATCHWORK_HAS_JTHREAD)
if(NOT BATCHWORK_HAS_JTHREAD)
  target_compile_options(batchwork PUBLIC $<$<COMPILE_LANGUAGE:CXX>:-fexperimental-library>)
endif()

if(BATCHWORK_OVERLAY OR BATCHWORK_PROGRAMS)
  add_subdirectory(overlay)
endif()
