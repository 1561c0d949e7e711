add_library(batchwork_warnings INTERFACE)
if(MSVC)
  target_compile_options(batchwork_warnings INTERFACE
    /W3 /utf-8 /bigobj /wd4244 /wd4267 /wd4305 $<$<BOOL:${BATCHWORK_WERROR}>:/WX>)
  target_compile_definitions(batchwork_warnings INTERFACE _CRT_SECURE_NO_WARNINGS)
else()
  target_compile_options(batchwork_warnings INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${BATCHWORK_WERROR}>:-Werror>)
endif()
if(WIN32)
  target_compile_definitions(batchwork_warnings INTERFACE NOMINMAX)
endif()
# GCC 12 sees overlaps that do not exist in std::string's operator+ (GCC bug 105329).
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  target_compile_options(batchwork_warnings INTERFACE -Wno-restrict)
endif()
# In a unity build GCC takes each source file for a header, and warns of its private types.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_UNITY_BUILD)
  target_compile_options(batchwork_warnings INTERFACE -Wno-subobject-linkage)
endif()
