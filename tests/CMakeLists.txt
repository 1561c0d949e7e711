find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
include(GoogleTest)

add_subdirectory(fuzz)
add_subdirectory(layers)
add_subdirectory(old_manual)
# The sanitizers replace operator new themselves.
if(NOT BATCHWORK_SANITIZE)
  add_subdirectory(heap)
endif()

set(BATCHWORK_TEST_FILES "*" CACHE STRING "Which NAME_test.cpp to build, as a list of patterns for NAME")
list(TRANSFORM BATCHWORK_TEST_FILES APPEND _test.cpp OUTPUT_VARIABLE patterns)
file(GLOB sources CONFIGURE_DEPENDS ${patterns} support/*.cpp)
add_executable(batchwork-tests ${sources})
batchwork_group_sources(batchwork-tests 10)
target_include_directories(batchwork-tests PRIVATE .)
set_property(SOURCE support/workspace.cpp PROPERTY COMPILE_DEFINITIONS
  SOURCE_DIR="${PROJECT_SOURCE_DIR}" BIN_DIR="$<TARGET_FILE_DIR:batchwork-cli>")
set_property(SOURCE scarcity_test.cpp PROPERTY COMPILE_DEFINITIONS SANITIZERS="${BATCHWORK_SANITIZE}")
# Tests take longer to compile than to run.
target_compile_options(batchwork-tests PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O1>)
target_link_libraries(batchwork-tests PRIVATE
  batchwork_demo_app batchwork_fuzz_readers batchwork_support batchwork_internals batchwork_hwy batchwork_zlib
  GTest::gmock GTest::gtest_main rapidcheck)
add_dependencies(batchwork-tests batchwork-cli batchwork-demo)
gtest_discover_tests(batchwork-tests DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT RC_PARAMS=seed=1 TIMEOUT 300)

set(drawing_tests Caches.*:Driver.*:Figures.*:Guest.*:HotReload.*:MaterialTest.*:Retained.*:Sampling.*:Tiles.*:Views.*)
# The drawing tests again, as on macOS: a forward-compatible 3.3 context, and neither extension that we use.
add_test(NAME plain_opengl COMMAND batchwork-tests --gtest_brief=1
  --gtest_filter=${drawing_tests}:Picture.Of*)
set_property(TEST plain_opengl PROPERTY ENVIRONMENT MESA_GL_VERSION_OVERRIDE=3.3FC MESA_GLSL_VERSION_OVERRIDE=330
  "MESA_EXTENSION_OVERRIDE=-GL_ARB_buffer_storage -GL_KHR_debug" RC_PARAMS=seed=1)

file(GLOB scripts CONFIGURE_DEPENDS scripts/*_test.sh)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  add_test(NAME ${name} COMMAND bash ${script} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
endforeach()
