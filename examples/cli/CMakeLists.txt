find_package(CLI11 REQUIRED)
find_package(LibArchive REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(linnet_tool ${sources})
set_target_properties(linnet_tool PROPERTIES OUTPUT_NAME linnet RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(linnet_tool PRIVATE .)
target_link_libraries(linnet_tool PRIVATE linnet::io linnet_warnings CLI11::CLI11)
target_link_libraries(linnet_tool PRIVATE LibArchive::LibArchive)
