find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *_benchmark.cpp)
add_executable(linnet_benchmarks ${sources})
target_link_libraries(linnet_benchmarks PRIVATE linnet_inputs benchmark::benchmark_main)
target_compile_definitions(linnet_benchmarks PRIVATE LINNET_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
