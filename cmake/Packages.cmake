# `cpack` in the build tree writes a Debian package and a tarball.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The acccc developers <acccc@localhost>")
set(CPACK_PACKAGE_VENDOR "The acccc developers")
set(CPACK_PACKAGE_DESCRIPTION "\
acccc compiles OpenACC, PGI Accelerator and OmpSs directives, and runs their
loops and tasks on all cores, on GPUs, or on the GPUs of other machines.")
set(CPACK_PACKAGE_FILE_NAME
    acccc-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR "")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What the compiler runs and links with. clang-22 brings binutils and the C and
# C++ libraries' headers.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-22, libllvm22, libomp-22-dev, lld-22")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libclang-rt-22-dev, llvm-22")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "openmpi-bin, libopenblas0, cuda-toolkit | nvidia-cuda-toolkit (>= 12)")
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/WhilePacking.cmake)
include(CPack)
