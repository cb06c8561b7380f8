file(GLOB_RECURSE Sources CONFIGURE_DEPENDS *.cpp)
add_library(accccRuntime SHARED ${Sources})
set_target_properties(accccRuntime PROPERTIES OUTPUT_NAME acccc
                                              BUILD_RPATH ${LLVM_PREFIX}/lib)
target_include_directories(accccRuntime PRIVATE . include)
target_compile_options(accccRuntime PRIVATE -O2 -fopenmp -fno-exceptions)
target_link_options(accccRuntime PRIVATE -fopenmp LINKER:-Bsymbolic)

file(GLOB_RECURSE Headers CONFIGURE_DEPENDS
     RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} include/*)
foreach(Header ${Headers})
  configure_file(${Header} ${PROJECT_BINARY_DIR}/${Header} COPYONLY)
endforeach()
