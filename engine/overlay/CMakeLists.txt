file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(batchwork_overlay STATIC ${sources})
add_library(batchwork::overlay ALIAS batchwork_overlay)
batchwork_group_sources(batchwork_overlay 20)
set_target_properties(batchwork_overlay PROPERTIES EXPORT_NAME overlay POSITION_INDEPENDENT_CODE ON)
target_include_directories(batchwork_overlay
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE src)
target_link_libraries(batchwork_overlay
  PUBLIC batchwork batchwork_imgui
  PRIVATE $<BUILD_INTERFACE:batchwork_warnings> $<BUILD_INTERFACE:batchwork_glad> $<BUILD_INTERFACE:batchwork_utfcpp>
          batchwork_fmt)
if(TARGET Fontconfig::Fontconfig)
  target_link_libraries(batchwork_overlay PRIVATE Fontconfig::Fontconfig)
  set_property(SOURCE src/ui/system_fonts.cpp PROPERTY COMPILE_DEFINITIONS BATCHWORK_FONTCONFIG)
endif()
