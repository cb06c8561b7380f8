cmake_minimum_required(VERSION 3.25)
project(acccc VERSION 0.1.0 LANGUAGES C CXX)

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

add_subdirectory(lib)
add_subdirectory(runtime)
add_subdirectory(runtime/devices/remote/guards)
add_subdirectory(tools)
add_subdirectory(test)
