include(FetchContent)

# Unpacks a revision of a repository on GitHub, and leaves its folder in `fetched`. Upstream's own CMake is not run, so
# none of its options, targets or install rules reach the enclosing project.
function(batchwork_fetch name repository revision)
  message(STATUS "Batchwork: ${name} is not installed; taking ${repository} at ${revision}")
  FetchContent_Declare(batchwork_${name}
    URL https://github.com/${repository}/archive/${revision}.tar.gz SOURCE_SUBDIR not-built)
  FetchContent_MakeAvailable(batchwork_${name})
  set(fetched ${batchwork_${name}_SOURCE_DIR} PARENT_SCOPE)
endfunction()

# Defines batchwork_NAME for headers that only our own sources include.
#   FROM  the repository, its revision, its folder of headers, and any subfolder that installed copies are in
function(batchwork_headers name header)
  cmake_parse_arguments(arg "" "" FROM ${ARGN})
  list(POP_FRONT arg_FROM repository revision subfolder)
  find_path(batchwork_${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${arg_FROM})
  set(folder ${batchwork_${name}_INCLUDE_DIR})
  if(NOT folder)
    batchwork_fetch(${name} ${repository} ${revision})
    set(folder ${fetched}/${subfolder})
  endif()
  add_library(batchwork_${name} INTERFACE)
  target_include_directories(batchwork_${name} SYSTEM INTERFACE ${folder})
endfunction()

# Defines batchwork_NAME for a library that our users link too, and adds it to the installed package.
#   PACKAGE  arguments for find_package; if it is found, batchwork_find_NAME has the package find it again
#   TARGETS  the names that it may go by
#   FROM     the repository and revision to fetch, with the INCLUDE folders, SOURCES and macros to DEFINE
#   INSTALL  the folders of fetched headers that our users include
function(batchwork_library name)
  cmake_parse_arguments(arg "" "" "PACKAGE;TARGETS;FROM;INCLUDE;SOURCES;DEFINE;INSTALL" ${ARGN})
  list(GET arg_TARGETS 0 usual)
  if(arg_PACKAGE AND NOT TARGET ${usual})
    find_package(${arg_PACKAGE} QUIET)
  endif()
  set(${name}_VERSION ${${name}_VERSION} PARENT_SCOPE)
  set(target batchwork_${name})
  foreach(existing IN LISTS arg_TARGETS)
    if(TARGET ${existing} AND NOT TARGET ${target})
      add_library(${target} INTERFACE)
      target_link_libraries(${target} INTERFACE ${existing})
      list(JOIN arg_PACKAGE " " package)
      set(batchwork_find_${name} "find_dependency(${package})" PARENT_SCOPE)
    endif()
  endforeach()
  if(NOT TARGET ${target})
    batchwork_fetch(${name} ${arg_FROM})
    batchwork_build_fetched(${target})
  endif()
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  if(BATCHWORK_INSTALL)
    install(TARGETS ${target} EXPORT batchwork-targets)
  endif()
endfunction()

# The part of batchwork_library that makes a target of fetched sources. It reads that function's arguments.
function(batchwork_build_fetched target)
  set(scope INTERFACE)
  if(arg_SOURCES)
    set(scope PUBLIC)
    list(TRANSFORM arg_SOURCES PREPEND ${fetched}/)
    file(GLOB sources ${arg_SOURCES})
    add_library(${target} STATIC ${sources})
    target_link_libraries(${target} PRIVATE ${CMAKE_DL_LIBS})
    set_target_properties(${target} PROPERTIES
      POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
  else()
    add_library(${target} INTERFACE)
  endif()
  target_compile_definitions(${target} ${scope} ${arg_DEFINE})
  foreach(folder IN LISTS arg_INCLUDE)
    target_include_directories(${target} SYSTEM ${scope} $<BUILD_INTERFACE:${fetched}/${folder}>)
  endforeach()
  if(BATCHWORK_INSTALL AND arg_INSTALL)
    set(installed ${CMAKE_INSTALL_INCLUDEDIR}/${target})
    target_include_directories(${target} INTERFACE $<INSTALL_INTERFACE:${installed}>)
    list(TRANSFORM arg_INSTALL PREPEND ${fetched}/)
    install(DIRECTORY ${arg_INSTALL} DESTINATION ${installed}
      FILES_MATCHING REGEX "\\.(h|hpp|inl)$" REGEX "/(\\.github|backends|docs|examples|misc)$" EXCLUDE)
  endif()
endfunction()
