find_package(Catch2 REQUIRED)

add_library(test_support STATIC support/main.cpp)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC linnet::io linnet_warnings Catch2::Catch2)
target_compile_definitions(test_support PUBLIC
  LINNET_SOURCE_DIR="${PROJECT_SOURCE_DIR}" LINNET_TOOL="${PROJECT_BINARY_DIR}/linnet")

# Every folder that holds *_test.cpp files becomes one program, test_<folder>.
file(GLOB tests RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */*_test.cpp)
foreach(source IN LISTS tests)
  cmake_path(GET source PARENT_PATH folder)
  if(NOT TARGET test_${folder})
    add_executable(test_${folder})
    target_link_libraries(test_${folder} PRIVATE test_support)
    add_test(NAME ${folder} COMMAND test_${folder})
  endif()
  target_sources(test_${folder} PRIVATE ${source})
endforeach()
