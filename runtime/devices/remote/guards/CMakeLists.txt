set(Mark ${PROJECT_BINARY_DIR}/lib/acccc-mark.o)
add_custom_command(
  OUTPUT ${Mark}
  COMMAND ${CMAKE_C_COMPILER} -c ${CMAKE_CURRENT_SOURCE_DIR}/Mark.s -o ${Mark}
  DEPENDS Mark.s)
add_custom_target(accccMark ALL DEPENDS ${Mark})
add_dependencies(accccRuntime accccMark)
install(FILES ${Mark} DESTINATION ${PrivateRoot}/lib)
