"""Drawing a draw list with OpenGL: buffers, shaders and passes."""
