# Defines imgui::imgui, unless the host has already: Dear ImGui with its GLFW and OpenGL 3 backends.
if(NOT TARGET imgui::imgui)
  find_package(imgui CONFIG QUIET)
endif()
if(NOT TARGET imgui::imgui)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
  add_library(imgui::imgui INTERFACE IMPORTED)
  target_link_libraries(imgui::imgui INTERFACE PkgConfig::imgui ${CMAKE_DL_LIBS})
  target_include_directories(imgui::imgui INTERFACE ${imgui_INCLUDEDIR}/backends)
endif()

# Windows and macOS keep their fonts in known places; elsewhere the HUD asks Fontconfig for them.
if(NOT WIN32 AND NOT APPLE)
  find_package(Fontconfig QUIET)
endif()

# The HUD is a static library even beside a shared engine, so an installed one needs these too.
find_package(Threads REQUIRED)
find_package(fmt CONFIG QUIET)
