cmake_minimum_required(VERSION 3.21)
project(linnet VERSION 0.1.0 DESCRIPTION "Taxonomic classification of amplicon reads" LANGUAGES CXX)

option(LINNET_BUILD_TOOL "Build the linnet command" ${PROJECT_IS_TOP_LEVEL})
option(LINNET_BUILD_TESTS "Build the tests and the examples" OFF)
option(LINNET_BUILD_BENCHMARKS "Build the benchmarks" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

find_package(Threads REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

add_library(linnet INTERFACE)
add_library(linnet::linnet ALIAS linnet)
target_compile_features(linnet INTERFACE cxx_std_20)
target_include_directories(linnet INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_include_directories(linnet SYSTEM INTERFACE $<BUILD_INTERFACE:${XXHASH_INCLUDE_DIR}>)
target_link_libraries(linnet INTERFACE Threads::Threads)

find_package(ZLIB)
if(ZLIB_FOUND)
  add_library(linnet_io INTERFACE)
  add_library(linnet::io ALIAS linnet_io)
  target_link_libraries(linnet_io INTERFACE linnet ZLIB::ZLIB)
endif()

# For this project's own programs; never passed on to a host.
add_library(linnet_warnings INTERFACE)
target_compile_options(linnet_warnings INTERFACE -Wall -Wextra -Wconversion -Wshadow)

if(LINNET_BUILD_TOOL)
  add_subdirectory(examples/cli)
endif()
if(LINNET_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(LINNET_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
