include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/batchwork)
install(TARGETS batchwork EXPORT batchwork-targets)
install(DIRECTORY engine/include/ TYPE INCLUDE)
install(EXPORT batchwork-targets NAMESPACE batchwork:: DESTINATION ${package_dir})
configure_package_config_file(cmake/batchwork-config.cmake.in batchwork-config.cmake INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(batchwork-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/batchwork-config.cmake ${PROJECT_BINARY_DIR}/batchwork-config-version.cmake
        DESTINATION ${package_dir})

if(TARGET batchwork_overlay)
  install(TARGETS batchwork_overlay EXPORT batchwork-overlay-targets)
  install(DIRECTORY engine/overlay/include/ TYPE INCLUDE)
  install(EXPORT batchwork-overlay-targets NAMESPACE batchwork:: DESTINATION ${package_dir})
endif()

if(BATCHWORK_PROGRAMS)
  install(TARGETS batchwork-cli batchwork-demo)
  install(DIRECTORY assets/ DESTINATION ${CMAKE_INSTALL_DATADIR}/batchwork)
endif()
