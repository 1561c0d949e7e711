add_executable(batchwork-demo ../tools/cli/main.cpp)
