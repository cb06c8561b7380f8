# CPack reads this once for each kind of package.
if(CPACK_GENERATOR STREQUAL DEB)
  find_program(Shlibdeps dpkg-shlibdeps)
  find_program(File file)
  if(NOT Shlibdeps OR NOT File)
    message(FATAL_ERROR "A .deb needs the packages dpkg-dev and file. "
                        "For the tarball alone, run 'cpack -G TGZ'.")
  endif()
  # Only a job with servers loads the library that needs MPI.
  set(SHLIBDEPS_EXECUTABLE ${Shlibdeps} -xlibopenmpi3 -xlibopenmpi3t64
                           -xlibopenmpi40)
endif()
