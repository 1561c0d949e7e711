# One program, linked three ways for scripts/layers_test.sh. A whole archive links only if none of its objects calls
# into a layer above.
add_library(batchwork_runtime_host OBJECT ../embedding/runtime_host/main.cpp)
target_link_libraries(batchwork_runtime_host PRIVATE batchwork_headers batchwork_warnings glfw)

function(batchwork_layer_program name layer)
  add_executable(${name} $<TARGET_OBJECTS:batchwork_runtime_host>)
  target_link_libraries(${name} PRIVATE ${layer} glfw)
endfunction()

batchwork_layer_program(batchwork-runtime-only batchwork::runtime)
batchwork_layer_program(batchwork-whole-runtime $<LINK_LIBRARY:WHOLE_ARCHIVE,batchwork::runtime>)
batchwork_layer_program(batchwork-whole-formats $<LINK_LIBRARY:WHOLE_ARCHIVE,batchwork::formats>)
