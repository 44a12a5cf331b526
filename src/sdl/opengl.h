// Quads handed straight to OpenGL, past SDL's queue, which costs several times as much as building them.
#ifndef SSFX_OPENGL_H
#define SSFX_OPENGL_H

#include <SDL.h>
#include <SDL_opengl.h>

#include "ssfx.h"

// Each function's result, name and parameters.
#define OPENGL_FUNCTIONS(X)                                           \
  X(void, GenBuffers, GLsizei, GLuint *)                              \
  X(void, DeleteBuffers, GLsizei, const GLuint *)                     \
  X(void, BindBuffer, GLenum, GLuint)                                 \
  X(void, BufferData, GLenum, GLsizeiptr, const void *, GLenum)       \
  X(void *, MapBufferRange, GLenum, GLintptr, GLsizeiptr, GLbitfield) \
  X(GLboolean, UnmapBuffer, GLenum)                                   \
  X(GLsync, FenceSync, GLenum, GLbitfield)                            \
  X(GLenum, ClientWaitSync, GLsync, GLbitfield, GLuint64)             \
  X(void, DeleteSync, GLsync)                                         \
  X(void, PushAttrib, GLbitfield)                                     \
  X(void, PopAttrib, void)                                            \
  X(void, PushClientAttrib, GLbitfield)                               \
  X(void, PopClientAttrib, void)                                      \
  X(void, PushMatrix, void)                                           \
  X(void, PopMatrix, void)                                            \
  X(void, Scalef, GLfloat, GLfloat, GLfloat)                          \
  X(void, EnableClientState, GLenum)                                  \
  X(void, VertexPointer, GLint, GLenum, GLsizei, const void *)        \
  X(void, TexCoordPointer, GLint, GLenum, GLsizei, const void *)      \
  X(void, ColorPointer, GLint, GLenum, GLsizei, const void *)         \
  X(void, DrawElements, GLenum, GLsizei, GLenum, const void *)

// Quads are drawn in chunks that one table of 16-bit indices can serve.
enum { CHUNK_QUADS = 16384, RING_CHUNKS = 6 };

// One renderer's context. The functions are looked up, so that the module links no OpenGL library.
typedef struct OpenGl {
#define DECLARE(result, name, ...) result(APIENTRY *name)(__VA_ARGS__); // NOLINT(bugprone-macro-parentheses)
  OPENGL_FUNCTIONS(DECLARE)
#undef DECLARE
  SDL_Window *window;
  SDL_GLContext context;
  // Vertices go round a ring, so that the driver neither allocates nor waits for the GPU.
  GLuint ring, index_buffer;
  int chunk, quads_in_chunk;
  GLsync drawn[RING_CHUNKS]; // signalled once the GPU is done with that chunk
} OpenGl;

// For the `opengl` renderer that drew last. `texture` is any of its own, and `indices` are a chunk's.
// False if its OpenGL lacks what this needs.
bool opengl_start(OpenGl *gl, SDL_Texture *texture, const Uint16 *indices);
void opengl_stop(const OpenGl *gl);
// Draws up to a chunk with the state that the renderer's last flushed draw left, and leaves that as found.
// False if it drew nothing, for want of memory.
bool opengl_draw(OpenGl *gl, SDL_Renderer *renderer, const ssfx_Vertex *vertices, int quads);

#endif
