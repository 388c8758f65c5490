# libcutover
