add_executable(batchwork-demo main.cpp)
