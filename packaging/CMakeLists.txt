# The manual page, shell completion, and the packages that `cpack` builds: a .deb and a tarball.

install(FILES cutover.1 cutover-nvcc.1 DESTINATION share/man/man1)
install(FILES cutover.bash DESTINATION share/bash-completion/completions RENAME cutover)
install(FILES ../README.md ../CHANGELOG.md DESTINATION share/doc/cutover)
install(FILES ../LICENSE DESTINATION share/doc/cutover RENAME copyright)
install(DIRECTORY ../docs ../examples DESTINATION share/doc/cutover)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME cutover)
set(CPACK_PACKAGE_VENDOR "The Cutover project")
set(CPACK_PACKAGE_CONTACT "The Cutover project")
set(CPACK_PACKAGE_DESCRIPTION
    "A source-to-source migrator for CUDA programs, with the runtime library that its output links.")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_STRIP_FILES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Beyond shared libraries: clang's own headers, which the parser reads, and what builds the output.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libclang-common-22-dev, g++, ocl-icd-opencl-dev, libclblast-dev, libcjson-dev, libopenblas-dev, liblapacke-dev, libthrust-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "bubblewrap, cmake, pocl-opencl-icd | opencl-icd")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "mpi-default-bin, mpi-default-dev")
include(CPack)
