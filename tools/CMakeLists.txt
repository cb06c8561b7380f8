add_library(accccRegistration OBJECT plugin/Plugin.cpp)
target_link_libraries(accccRegistration PUBLIC accccFrontend)

add_library(acccc-plugin MODULE)
set_target_properties(acccc-plugin PROPERTIES PREFIX "")
target_link_libraries(acccc-plugin PRIVATE accccRegistration)

add_executable(acccc-driver acccc/Main.cpp)
set_target_properties(acccc-driver PROPERTIES OUTPUT_NAME acccc)
target_link_libraries(acccc-driver PRIVATE accccDriver accccRegistration)
add_custom_command(
  TARGET acccc-driver
  POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E create_symlink acccc acccc++
  WORKING_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

add_executable(acccc-report acccc-report/Main.cpp)
target_link_libraries(acccc-report PRIVATE accccReport)

set_target_properties(acccc-driver acccc-report acccc-plugin
                      PROPERTIES INSTALL_RPATH ${LLVM_PREFIX}/lib)
install(TARGETS acccc-driver acccc-report acccc-plugin
        RUNTIME DESTINATION ${PrivateRoot}/bin
        LIBRARY DESTINATION ${PrivateRoot}/lib)
install(FILES ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/acccc++
        DESTINATION ${PrivateRoot}/bin)
foreach(Name acccc acccc++ acccc-report)
  file(CREATE_LINK ../${PrivateRoot}/bin/${Name}
       ${CMAKE_CURRENT_BINARY_DIR}/${Name}.link SYMBOLIC)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${Name}.link DESTINATION bin
          RENAME ${Name})
endforeach()

# tools/fuzz-inputs links these. Here they only get the warnings and the lint.
file(GLOB Harnesses CONFIGURE_DEPENDS mutator/harnesses/*.cpp)
add_library(accccHarnesses OBJECT ${Harnesses})
target_link_libraries(accccHarnesses PRIVATE accccReport accccDriver)
