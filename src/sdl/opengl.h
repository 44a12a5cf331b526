// Quads handed straight to OpenGL, past SDL's queue, which costs several times as much as building them.
#ifndef SSFX_OPENGL_H
#define SSFX_OPENGL_H

#include <SDL.h>
#include <SDL_opengl.h>

#include "ssfx.h"

// Each function's name, and its parameters.
#define OPENGL_FUNCTIONS(X)                                \
  X(PushAttrib, GLbitfield)                                \
  X(PopAttrib, void)                                       \
  X(PushClientAttrib, GLbitfield)                          \
  X(PopClientAttrib, void)                                 \
  X(PushMatrix, void)                                      \
  X(PopMatrix, void)                                       \
  X(Scalef, GLfloat, GLfloat, GLfloat)                     \
  X(EnableClientState, GLenum)                             \
  X(VertexPointer, GLint, GLenum, GLsizei, const void *)   \
  X(TexCoordPointer, GLint, GLenum, GLsizei, const void *) \
  X(ColorPointer, GLint, GLenum, GLsizei, const void *)    \
  X(DrawRangeElements, GLenum, GLuint, GLuint, GLsizei, GLenum, const void *)

// The functions of one renderer's context. They are looked up, so that the module links no OpenGL library.
typedef struct OpenGl {
#define DECLARE(name, ...) void(APIENTRY * name)(__VA_ARGS__); // NOLINT(bugprone-macro-parentheses)
  OPENGL_FUNCTIONS(DECLARE)
#undef DECLARE
} OpenGl;

// For a texture of an `opengl` renderer. False if it cannot be drawn directly.
bool opengl_load(OpenGl *gl, SDL_Texture *texture);
// Draws with the state that the renderer's last flushed draw left, and leaves that as found.
void opengl_draw(const OpenGl *gl, SDL_Renderer *renderer, const ssfx_Vertex *vertices, int quads,
                 const Uint16 *indices);

#endif
