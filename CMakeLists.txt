cmake_minimum_required(VERSION 3.25)

# The runtime shares libomp with the code that Clang generates, so Clang builds
# it. No build type is the default, since that would turn assertions off.
if(NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX} AND NOT CMAKE_TOOLCHAIN_FILE)
  set(CMAKE_C_COMPILER clang-22)
  set(CMAKE_CXX_COMPILER clang++-22)
endif()
if(NOT CMAKE_BUILD_TYPE AND NOT DEFINED ENV{CXXFLAGS})
  set(CMAKE_CXX_FLAGS_INIT -O2)
endif()
project(acccc VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Directive compiler for C and C++ on cores, GPUs and clusters")
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  message(FATAL_ERROR "acccc is built with Clang, not ${CMAKE_CXX_COMPILER}. "
                      "Configure afresh with CC=clang-22 CXX=clang++-22.")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

option(ACCCC_WERROR "Treat warnings as errors" ON)
# Records are built with designated initialisers that leave the rest at default.
add_compile_options(-Wall -Wextra -Wno-missing-designated-field-initializers)
if(ACCCC_WERROR)
  add_compile_options(-Werror)
endif()

find_program(LLVM_CONFIG llvm-config-22 REQUIRED)
execute_process(COMMAND ${LLVM_CONFIG} --prefix OUTPUT_VARIABLE LLVM_PREFIX
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

# An installation keeps the build's bin, lib and include here. So whatever the
# prefix is, no other compiler sees our openacc.h, and we add no system folder
# to a search path.
set(PrivateRoot lib/acccc)

add_subdirectory(lib)
add_subdirectory(runtime)
add_subdirectory(runtime/devices/remote/guards)
add_subdirectory(tools)
add_subdirectory(share)
add_subdirectory(test)
include(cmake/Packages.cmake)
