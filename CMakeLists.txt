# Lets FetchContent and add_subdirectory name the repository itself. The library is all in lib/.
cmake_minimum_required(VERSION 3.20...3.31)
project(pqkit LANGUAGES C)

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    option(PQKIT_INSTALL "Make install rules" ON)
endif()
add_subdirectory(lib)
