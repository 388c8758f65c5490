# Copies the device header FROM to TO, under include/cutover/. Its includes of other device headers
# follow it there, so that a kernel in C needs only the one include folder.
file(READ "${FROM}" text)
string(REPLACE "#include \"device/" "#include \"cutover/device/" text "${text}")
file(WRITE "${TO}" "${text}")
