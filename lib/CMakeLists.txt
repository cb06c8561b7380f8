add_library(llvm INTERFACE)
target_include_directories(llvm SYSTEM INTERFACE ${LLVM_PREFIX}/include)
target_link_libraries(llvm INTERFACE ${LLVM_PREFIX}/lib/libLLVM.so)

add_library(clang INTERFACE)
target_link_libraries(clang INTERFACE ${LLVM_PREFIX}/lib/libclang-cpp.so llvm)

# libLLVM.so exports Polly's isl, which clashes with the system's. We link
# Polly's own archive and keep its symbols to ourselves.
add_library(isl INTERFACE)
target_include_directories(isl SYSTEM INTERFACE ${LLVM_PREFIX}/include/polly)
target_link_libraries(isl INTERFACE ${LLVM_PREFIX}/lib/libPollyISL.a)
target_link_options(isl INTERFACE LINKER:--exclude-libs,libPollyISL.a)

# One library for a folder; the arguments are all that it may know of.
function(acccc_library Name)
  file(GLOB_RECURSE Sources CONFIGURE_DEPENDS ${Name}/*.cpp)
  add_library(acccc${Name} STATIC ${Sources})
  target_include_directories(acccc${Name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_options(acccc${Name} PUBLIC -fno-exceptions)
  target_link_libraries(acccc${Name} PUBLIC ${ARGN})
endfunction()

acccc_library(Model llvm)
acccc_library(Feedback accccModel)
acccc_library(Plan accccAnalysis accccFeedback)
acccc_library(Analysis isl accccModel)
acccc_library(Emit accccPlan)
