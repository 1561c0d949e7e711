# All but the window, so that tests can run it.
file(GLOB sources CONFIGURE_DEPENDS app/*.cpp scenes/*.cpp)
add_library(batchwork_demo_app STATIC ${sources})
batchwork_group_sources(batchwork_demo_app 20)
target_include_directories(batchwork_demo_app PUBLIC .)
target_link_libraries(batchwork_demo_app PUBLIC batchwork::overlay batchwork_warnings batchwork_fmt
  PRIVATE batchwork_glad)
file(RELATIVE_PATH installed_assets ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/batchwork)
set_property(SOURCE app/assets.cpp PROPERTY COMPILE_DEFINITIONS
  INSTALLED_ASSETS="${installed_assets}" SOURCE_ASSETS="${PROJECT_SOURCE_DIR}/assets")

add_executable(batchwork-demo main.cpp offscreen.cpp window.cpp)
target_link_libraries(batchwork-demo PRIVATE batchwork_demo_app batchwork_support glfw)
# An installed Dear ImGui has its GLFW backend built in.
if(NOT TARGET imgui::imgui)
  FetchContent_GetProperties(batchwork_imgui SOURCE_DIR imgui)
  add_library(batchwork_imgui_glfw STATIC ${imgui}/backends/imgui_impl_glfw.cpp)
  target_compile_definitions(batchwork_imgui_glfw PRIVATE GLFW_INCLUDE_NONE)
  target_link_libraries(batchwork_imgui_glfw PRIVATE batchwork_imgui glfw)
  target_link_libraries(batchwork-demo PRIVATE batchwork_imgui_glfw)
endif()
