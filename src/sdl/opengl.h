// Quads handed straight to OpenGL, past SDL's queue, which costs several times as much as building them.
#ifndef SSFX_OPENGL_H
#define SSFX_OPENGL_H

#include <SDL.h>
#include <SDL_opengl.h>

#include "ssfx.h"

// Each function's result, name and parameters.
#define OPENGL_FUNCTIONS(X)                                            \
  X(void, GenBuffers, GLsizei, GLuint *)                               \
  X(void, DeleteBuffers, GLsizei, const GLuint *)                      \
  X(void, BindBuffer, GLenum, GLuint)                                  \
  X(void, BufferData, GLenum, GLsizeiptr, const void *, GLenum)        \
  X(void, BufferStorage, GLenum, GLsizeiptr, const void *, GLbitfield) \
  X(void *, MapBufferRange, GLenum, GLintptr, GLsizeiptr, GLbitfield)  \
  X(GLsync, FenceSync, GLenum, GLbitfield)                             \
  X(GLenum, ClientWaitSync, GLsync, GLbitfield, GLuint64)              \
  X(void, DeleteSync, GLsync)                                          \
  X(void, PushAttrib, GLbitfield)                                      \
  X(void, PopAttrib, void)                                             \
  X(void, PushClientAttrib, GLbitfield)                                \
  X(void, PopClientAttrib, void)                                       \
  X(void, PushMatrix, void)                                            \
  X(void, PopMatrix, void)                                             \
  X(void, Scalef, GLfloat, GLfloat, GLfloat)                           \
  X(void, EnableClientState, GLenum)                                   \
  X(void, VertexPointer, GLint, GLenum, GLsizei, const void *)         \
  X(void, TexCoordPointer, GLint, GLenum, GLsizei, const void *)       \
  X(void, ColorPointer, GLint, GLenum, GLsizei, const void *)          \
  X(void, DrawElements, GLenum, GLsizei, GLenum, const void *)

// Quads are drawn in chunks that one table of 16-bit indices can serve.
enum { CHUNK_QUADS = 16384, MOST_BUFFERS = 8 };

// Memory that stays mapped, so that quads are built where the GPU reads them.
typedef struct VertexBuffer {
  GLuint name;
  ssfx_Vertex *vertices; // NULL if there was no memory
  uint32_t room, used;   // in quads
  GLsync drawn;          // signalled once the GPU is done with it
} VertexBuffer;

// One renderer's context. The functions are looked up, so that the module links no OpenGL library.
typedef struct OpenGl {
#define DECLARE(result, name, ...) result(APIENTRY *name)(__VA_ARGS__); // NOLINT(bugprone-macro-parentheses)
  OPENGL_FUNCTIONS(DECLARE)
#undef DECLARE
  SDL_Window *window;
  SDL_GLContext context;
  GLuint index_buffer;
  VertexBuffer buffers[MOST_BUFFERS]; // the one being filled, then the others from the latest filled to the earliest
  int buffer_count;
  uint32_t expected_quads; // a little more than the largest build so far
} OpenGl;

// For the `opengl` renderer that drew last. `texture` is any of its own, and `indices` are a chunk's.
// False if its OpenGL lacks what this needs.
bool opengl_start(OpenGl *gl, SDL_Texture *texture, const Uint16 *indices);
void opengl_stop(const OpenGl *gl);
// Where the next build should go, and the quads that fit there. NULL if there is no memory.
ssfx_Vertex *opengl_room(OpenGl *gl, uint32_t *quads);
// Keeps a build for the GPU, by copying it if it was built elsewhere. Returns where it lies, or NULL.
const ssfx_Vertex *opengl_keep(OpenGl *gl, const ssfx_Vertex *vertices, uint32_t quads);
// Draws up to a chunk of what was kept last, with the state that the renderer's last flushed draw left, and leaves
// that as found.
void opengl_draw(const OpenGl *gl, SDL_Renderer *renderer, const ssfx_Vertex *first, int quads);

#endif
