file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(batchwork-art ${sources})
batchwork_group_sources(batchwork-art 20)
target_link_libraries(batchwork-art PRIVATE batchwork_warnings batchwork_glm batchwork_fmt batchwork_stb)
