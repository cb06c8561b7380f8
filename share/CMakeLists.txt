# What build systems and `man` read. Each file has the same place in the build
# tree as under an installation's prefix, and finds the rest from there.
include(CMakePackageConfigHelpers)

function(provide File Folder)
  configure_file(${File}.in ${PROJECT_BINARY_DIR}/${Folder}/${File} @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${Folder}/${File} DESTINATION ${Folder})
endfunction()

provide(toolchain.cmake share/acccc)
provide(accccConfig.cmake lib/cmake/acccc)
provide(acccc.1 share/man/man1)
provide(acccc-report.1 share/man/man1)

set(VersionFile ${PROJECT_BINARY_DIR}/lib/cmake/acccc/accccConfigVersion.cmake)
write_basic_package_version_file(${VersionFile} COMPATIBILITY SameMinorVersion)
install(FILES ${VersionFile} DESTINATION lib/cmake/acccc)

set(Root .)
configure_file(acccc.pc.in ${PROJECT_BINARY_DIR}/lib/pkgconfig/acccc.pc @ONLY)
set(Root ${PrivateRoot})
configure_file(acccc.pc.in acccc.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/acccc.pc DESTINATION lib/pkgconfig)

function(provide_link Name Folder Target)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${Folder})
  file(CREATE_LINK ${Target} ${PROJECT_BINARY_DIR}/${Folder}/${Name} SYMBOLIC)
  install(FILES ${PROJECT_BINARY_DIR}/${Folder}/${Name} DESTINATION ${Folder})
endfunction()

provide_link(acccc++.1 share/man/man1 acccc.1)
# Not in bin, where they would hide the real ones unasked.
foreach(Name pgcc nvc)
  provide_link(${Name} share/acccc/compat ../../../bin/acccc)
endforeach()
foreach(Name pgc++ nvc++)
  provide_link(${Name} share/acccc/compat ../../../bin/acccc++)
endforeach()

install(FILES ../README.md DESTINATION share/doc/acccc)
install(FILES ../LICENSE DESTINATION share/doc/acccc RENAME copyright)
install(DIRECTORY ../docs DESTINATION share/doc/acccc)
