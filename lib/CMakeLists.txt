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
acccc_library(Directive accccModel)
acccc_library(Passes accccModel)
acccc_library(Frontend accccDirective accccEmit accccPasses clang hwloc)
acccc_library(Driver accccFrontend)
acccc_library(Report accccFeedback)

file(GLOB PageFiles CONFIGURE_DEPENDS Report/Page/web/*)
add_custom_command(
  OUTPUT PageAssets.cpp
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=PageAssets.cpp -P
          ${CMAKE_CURRENT_SOURCE_DIR}/Report/Page/Embed.cmake
  DEPENDS Report/Page/Embed.cmake ${PageFiles})
target_sources(accccReport PRIVATE PageAssets.cpp)

# The compiler and the generated code hash a template's name with one header.
target_include_directories(accccFrontend
                           PRIVATE ${PROJECT_SOURCE_DIR}/runtime/include)

# Clang's headers take most of the time of each file that includes them.
target_precompile_headers(
  accccFrontend
  PRIVATE
  <clang/AST/ASTConsumer.h>
  <clang/AST/ASTContext.h>
  <clang/AST/Attr.h>
  <clang/AST/DeclTemplate.h>
  <clang/AST/DynamicRecursiveASTVisitor.h>
  <clang/AST/ExprCXX.h>
  <clang/AST/StmtCXX.h>
  <clang/Basic/Builtins.h>
  <clang/Basic/SourceManager.h>
  <clang/Basic/TargetInfo.h>
  <clang/Frontend/CompilerInstance.h>
  <clang/Lex/Preprocessor.h>
  <llvm/Support/FormatVariadic.h>
  <map>
  <set>)
# Without a time stamp in it, ccache can reuse the precompiled header.
target_compile_options(
  accccFrontend
  PRIVATE "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")

set_property(SOURCE Frontend/Compile/Tools.cpp
             PROPERTY COMPILE_DEFINITIONS ACCCC_LLVM_PREFIX="${LLVM_PREFIX}")
set_property(SOURCE Frontend/Compile/HeldFeedback.cpp Report/Command.cpp
             PROPERTY COMPILE_DEFINITIONS ACCCC_VERSION="${PROJECT_VERSION}")
target_compile_definitions(
  accccDriver PRIVATE ACCCC_VERSION="${PROJECT_VERSION}"
                      ACCCC_LLVM_PREFIX="${LLVM_PREFIX}")
target_include_directories(accccPlan PRIVATE ${PROJECT_SOURCE_DIR}/runtime/include)
target_include_directories(accccPasses
                           PRIVATE ${PROJECT_SOURCE_DIR}/runtime/include)
