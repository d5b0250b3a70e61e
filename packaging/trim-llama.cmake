# llama-cpp-python forces llama.cpp's "common" library on, though it never loads it.
# An ordinary variable hides the forced one, and saves compiling that library and an HTTP server.
set(LLAMA_BUILD_COMMON OFF)
