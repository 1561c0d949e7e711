# A game that reads no files, and so links only the lowest layer.
cmake_minimum_required(VERSION 3.25)
project(host CXX)

find_package(batchwork REQUIRED)
find_package(glfw3 REQUIRED CONFIG)

add_executable(host main.cpp)
target_link_libraries(host PRIVATE batchwork::runtime glfw)
