# Read by find_package(linnet). Defines linnet::linnet and, where zlib is found, linnet::io.
include(CMakeFindDependencyMacro)
find_dependency(Threads)

# xxHash is used inlined, and Debian ships no CMake package for it.
find_path(XXHASH_INCLUDE_DIR xxhash.h)
if(NOT XXHASH_INCLUDE_DIR)
  set(linnet_FOUND FALSE)
  set(linnet_NOT_FOUND_MESSAGE "linnet needs xxhash.h; install libxxhash-dev or set XXHASH_INCLUDE_DIR.")
  return()
endif()
include(${CMAKE_CURRENT_LIST_DIR}/linnet-core.cmake)
set_property(TARGET linnet::linnet APPEND PROPERTY INTERFACE_INCLUDE_DIRECTORIES ${XXHASH_INCLUDE_DIR})

find_package(ZLIB QUIET)
if(ZLIB_FOUND)
  include(${CMAKE_CURRENT_LIST_DIR}/linnet-io.cmake OPTIONAL)
endif()

foreach(component IN LISTS linnet_FIND_COMPONENTS)
  if(linnet_FIND_REQUIRED_${component} AND NOT TARGET linnet::${component})
    set(linnet_FOUND FALSE)
    set(linnet_NOT_FOUND_MESSAGE "linnet::${component} is not available; the one component, io, needs zlib.")
  endif()
endforeach()
