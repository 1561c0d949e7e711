# In a unity build, compiles the target's sources folder by folder, in groups small enough to keep all cores busy.
# Files that configure a library through macros or bring in those of Windows stay alone, as do the vector kernels,
# which include themselves.
function(batchwork_group_sources target most)
  get_target_property(sources ${target} SOURCES)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    file(STRINGS ${source} configures LIMIT_COUNT 1 REGEX "^#define (HWY_|STB|GLAD_|XXH_|RAPIDJSON_)|<windows.h>")
    if(NOT configures)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(GET folder FILENAME folder)
      math(EXPR count_${folder} "0${count_${folder}} + 1")
      math(EXPR part "(${count_${folder}} - 1) / ${most}")
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder}_${part})
    endif()
  endforeach()
endfunction()
