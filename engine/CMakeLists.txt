include(${PROJECT_SOURCE_DIR}/cmake/embed_text.cmake)
batchwork_embed_text(shaders ${PROJECT_SOURCE_DIR}/shaders)
batchwork_embed_text(report ${CMAKE_CURRENT_SOURCE_DIR}/report)

# What it takes to include the headers in src/, for the library and for its tests.
add_library(batchwork_internals INTERFACE)
target_include_directories(batchwork_internals INTERFACE src ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(batchwork_internals INTERFACE
  batchwork_warnings batchwork_glad batchwork_rapidjson batchwork_stb batchwork_utfcpp batchwork_xxhash)

# Before version 20, libc++ keeps std::stop_token behind an option.
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__cpp_lib_jthread version BATCHWORK_HAS_JTHREAD)

add_library(batchwork_headers INTERFACE)
set_target_properties(batchwork_headers PROPERTIES EXPORT_NAME headers)
target_compile_features(batchwork_headers INTERFACE cxx_std_20)
target_include_directories(batchwork_headers INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(batchwork_headers INTERFACE batchwork_glm)
if(NOT BATCHWORK_HAS_JTHREAD)
  target_compile_options(batchwork_headers INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-fexperimental-library>)
endif()

# Defines the static library batchwork::NAME from the folders of src/ that follow the name.
function(batchwork_layer name)
  list(TRANSFORM ARGN REPLACE "(.+)" "src/\\1/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  set(target batchwork_${name})
  add_library(${target} STATIC ${sources})
  add_library(batchwork::${name} ALIAS ${target})
  batchwork_group_sources(${target} 20)
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  target_compile_definitions(${target} PRIVATE $<$<BOOL:${BUILD_SHARED_LIBS}>:BATCHWORK_BUILDING_SHARED>)
  target_link_libraries(${target} PUBLIC batchwork_headers PRIVATE $<BUILD_INTERFACE:batchwork_internals> batchwork_fmt)
endfunction()

batchwork_layer(runtime base frame image text scene batch atlas gl renderer)
target_link_libraries(batchwork_runtime PRIVATE batchwork_hwy batchwork_zlib Threads::Threads)
batchwork_layer(formats formats)
target_link_libraries(batchwork_formats PUBLIC batchwork_runtime
  PRIVATE batchwork_pugixml batchwork_zlib batchwork_zstd)
batchwork_layer(analysis analysis)
target_link_libraries(batchwork_analysis PUBLIC batchwork_formats)

# batchwork::batchwork brings all three layers. In a shared build it is one library that holds them.
if(BUILD_SHARED_LIBS)
  add_library(batchwork SHARED $<TARGET_OBJECTS:batchwork_runtime> $<TARGET_OBJECTS:batchwork_formats>
    $<TARGET_OBJECTS:batchwork_analysis>)
  target_link_libraries(batchwork PUBLIC batchwork_headers PRIVATE $<BUILD_INTERFACE:batchwork_analysis>)
  set_target_properties(batchwork PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  # Or the DLL and the command line would write the same batchwork.pdb and batchwork.ilk.
  if(MSVC)
    set_target_properties(batchwork PROPERTIES RUNTIME_OUTPUT_NAME libbatchwork)
  endif()
else()
  add_library(batchwork INTERFACE)
  target_link_libraries(batchwork INTERFACE batchwork_analysis)
endif()
add_library(batchwork::batchwork ALIAS batchwork)

if(BATCHWORK_OVERLAY OR BATCHWORK_PROGRAMS)
  add_subdirectory(overlay)
endif()
