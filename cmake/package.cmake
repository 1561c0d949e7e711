include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/batchwork)
install(TARGETS batchwork batchwork_headers batchwork_runtime batchwork_formats batchwork_analysis
        EXPORT batchwork-targets)
install(DIRECTORY engine/include/ TYPE INCLUDE)
install(EXPORT batchwork-targets NAMESPACE batchwork:: DESTINATION ${package_dir})
configure_package_config_file(cmake/batchwork-config.cmake.in batchwork-config.cmake INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(batchwork-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/batchwork-config.cmake ${PROJECT_BINARY_DIR}/batchwork-config-version.cmake
        DESTINATION ${package_dir})
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(TARGET batchwork_overlay)
  install(TARGETS batchwork_overlay EXPORT batchwork-overlay-targets)
  install(DIRECTORY engine/overlay/include/ TYPE INCLUDE)
  install(EXPORT batchwork-overlay-targets NAMESPACE batchwork:: DESTINATION ${package_dir})
  install(FILES cmake/find_overlay_dependencies.cmake DESTINATION ${package_dir})
endif()

if(BATCHWORK_PROGRAMS)
  # The programs find a shared engine wherever the prefix is moved to.
  if(BUILD_SHARED_LIBS)
    file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_property(TARGET batchwork-cli batchwork-demo
      APPEND PROPERTY INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${libraries})
  endif()
  install(TARGETS batchwork-cli batchwork-demo)
  install(DIRECTORY assets/ DESTINATION ${CMAKE_INSTALL_DATADIR}/batchwork)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  endif()
  set(CPACK_PACKAGE_VENDOR Batchwork)
  set(CPACK_PACKAGE_CONTACT Batchwork)
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  # dpkg-shlibdeps finds what the programs link. To that come what they load, and what find_package(batchwork) needs.
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS
    libgl1 libglm-dev libfmt-dev libhwy-dev zlib1g-dev libzstd-dev libpugixml-dev libimgui-dev libfontconfig-dev
    pkg-config)
  list(JOIN CPACK_DEBIAN_PACKAGE_DEPENDS ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libglfw3-dev, fonts-dejavu-core")
  include(CPack)
endif()
