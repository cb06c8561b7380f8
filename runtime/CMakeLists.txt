file(GLOB_RECURSE Sources CONFIGURE_DEPENDS *.cpp)
file(GLOB_RECURSE TaskSources CONFIGURE_DEPENDS tasks/*.cpp)
file(GLOB RemoteSources CONFIGURE_DEPENDS devices/remote/*.cpp
     devices/remote/client/*.cpp devices/remote/server/*.cpp
     devices/remote/guards/*.cpp devices/remote/wire/*.cpp)
set(BeforeMain ${CMAKE_CURRENT_SOURCE_DIR}/devices/remote/start/BeforeMain.cpp)
set(Unwatched ${CMAKE_CURRENT_SOURCE_DIR}/profile/static/Unwatched.cpp)
set(MpiCalls ${CMAKE_CURRENT_SOURCE_DIR}/devices/remote/start/ProgramsCalls.cpp)
list(REMOVE_ITEM Sources ${Unwatched} ${TaskSources} ${RemoteSources} ${BeforeMain} ${MpiCalls})

# It goes up when a program built by an older acccc can no longer run.
set(AbiVersion 0)
set_property(SOURCE ${BeforeMain} devices/remote/start/Job.cpp
             PROPERTY COMPILE_DEFINITIONS ACCCC_SO=".so.${AbiVersion}")

function(add_runtime_library Target Name)
  add_library(${Target} SHARED ${ARGN})
  set_target_properties(${Target} PROPERTIES OUTPUT_NAME ${Name}
                        SOVERSION ${AbiVersion}
                        INSTALL_RPATH "$ORIGIN;${LLVM_PREFIX}/lib"
                        INSTALL_RPATH_USE_LINK_PATH ON
                        BUILD_WITH_INSTALL_RPATH ON)
  target_include_directories(${Target} PRIVATE . include)
  install(TARGETS ${Target} DESTINATION ${PrivateRoot}/lib)
endfunction()

add_runtime_library(accccRuntime acccc ${Sources})
target_compile_options(accccRuntime PRIVATE -O2 -fopenmp -fno-exceptions)
# It stays loaded, so that one profile covers every library that has used it.
target_link_options(accccRuntime PRIVATE -fopenmp LINKER:-Bsymbolic,-z,nodelete)

# A library of its own, so that only programs with tasks need hwloc.
function(add_task_library Target Name)
  add_runtime_library(${Target} ${Name} ${TaskSources})
  target_compile_options(${Target} PRIVATE -O2 -fopenmp -fno-exceptions -mprfchw
                         -ftls-model=initial-exec -fno-semantic-interposition
                         ${ARGN})
  # Its threads outlive any library that a program unloads.
  target_link_options(${Target} PRIVATE -fopenmp LINKER:-Bsymbolic,-z,nodelete
                      ${ARGN})
  target_link_libraries(${Target} PRIVATE accccRuntime hwloc)
endfunction()
# A task's way through the runtime is a hundred nanoseconds of short functions,
# so they are inlined across files.
add_task_library(accccTasks acccc-tasks -O3 -flto)
target_link_options(accccTasks PRIVATE -fuse-ld=lld)
# Each configuration looks again, since the package may have come since.
file(GLOB TsanHeader ${LLVM_PREFIX}/lib/clang/*/include/sanitizer/tsan_interface.h)
option(ACCCC_TSAN "Build the task library for ThreadSanitizer, if possible" ON)
if(ACCCC_TSAN AND TsanHeader)
  add_task_library(accccTasksTsan acccc-tasks-tsan -fsanitize=thread -g1)
  set_target_properties(accccTasksTsan PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
else()
  message(NOTICE "No sanitizers (libclang-rt-22-dev): -fsanitize=thread will "
                 "not see the order of tasks")
endif()

add_library(accccStart STATIC ${BeforeMain})
set_target_properties(accccStart PROPERTIES OUTPUT_NAME acccc-start
                      ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
target_compile_options(accccStart PRIVATE -O2 -fno-exceptions)

add_library(accccUnwatched STATIC ${Unwatched})
set_target_properties(accccUnwatched PROPERTIES OUTPUT_NAME acccc-unwatched
                      ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
                      POSITION_INDEPENDENT_CODE ON)
target_include_directories(accccUnwatched PRIVATE include)
target_compile_options(accccUnwatched PRIVATE -O2 -fno-exceptions)
add_dependencies(accccRuntime accccStart accccUnwatched)
install(TARGETS accccStart accccUnwatched DESTINATION ${PrivateRoot}/lib)

# Libraries of their own, so that only a job with servers needs MPI.
function(add_remote_library Target Name)
  add_runtime_library(${Target} ${Name} ${ARGN})
  target_compile_options(${Target} PRIVATE -O2 -fno-exceptions)
  target_link_options(${Target} PRIVATE LINKER:-Bsymbolic,--no-undefined)
  target_link_libraries(${Target} PRIVATE accccRuntime)
endfunction()
find_package(MPI COMPONENTS C)
if(MPI_C_FOUND)
  add_remote_library(accccRemote acccc-remote ${RemoteSources})
  target_link_libraries(accccRemote PRIVATE MPI::MPI_C)
  target_compile_definitions(accccRemote PRIVATE OMPI_SKIP_MPICXX)
  add_remote_library(accccMpiCalls acccc-mpi ${MpiCalls})
else()
  message(NOTICE "No MPI (libopenmpi-dev): building without remote devices")
endif()

file(GLOB_RECURSE Headers CONFIGURE_DEPENDS
     RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} include/*)
foreach(Header ${Headers})
  configure_file(${Header} ${PROJECT_BINARY_DIR}/${Header} COPYONLY)
endforeach()
install(DIRECTORY include DESTINATION ${PrivateRoot} PATTERN .clang-tidy EXCLUDE)
