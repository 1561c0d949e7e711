add_executable(batchwork-heap-tests counting_new.cpp long_run_test.cpp warm_frames_test.cpp
  ../support/gl_test.cpp ../support/pictures.cpp ../support/random_scene.cpp)
target_include_directories(batchwork-heap-tests PRIVATE ..)
target_compile_definitions(batchwork-heap-tests PRIVATE BODY_FONT="${PROJECT_SOURCE_DIR}/assets/fonts/body.fnt")
target_compile_options(batchwork-heap-tests PRIVATE $<$<CONFIG:Release>:-O1>)
# Built as one, the compiler would see through the replaced operators.
set_source_files_properties(counting_new.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(batchwork-heap-tests PRIVATE batchwork_support batchwork_internals GTest::gtest_main)
# Mesa's device that draws nothing also compiles nothing, so what is counted is the library's own.
# In Mesa 22.3 that device crashes in glBufferSubData unless its thread is turned off.
gtest_discover_tests(batchwork-heap-tests DISCOVERY_MODE PRE_TEST
  PROPERTIES ENVIRONMENT GALLIUM_NOOP=1 ENVIRONMENT_MODIFICATION GALLIUM_THREAD=set:0 TIMEOUT 300)
