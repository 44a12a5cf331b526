#include "sdl/opengl.h"

#include <stddef.h>
#include <string.h>

enum { QUAD_BYTES = 4 * sizeof(ssfx_Vertex) };

bool opengl_start(OpenGl *gl, SDL_Texture *texture, const Uint16 *indices) {
  // For a rectangle texture, SDL has to turn UVs into texels.
  float right = 0, bottom = 0;
  if (SDL_GL_BindTexture(texture, &right, &bottom) || SDL_GL_UnbindTexture(texture)) return false;
  bool usable = right == 1 && bottom == 1 && SDL_GL_ExtensionSupported("GL_ARB_map_buffer_range") &&
                SDL_GL_ExtensionSupported("GL_ARB_sync");
  *gl = (OpenGl){.window = SDL_GL_GetCurrentWindow(), .context = SDL_GL_GetCurrentContext()};
#define LOOK_UP(result, name, ...)                                               \
  gl->name = (result(APIENTRY *)(__VA_ARGS__))SDL_GL_GetProcAddress("gl" #name); \
  usable = usable && gl->name;
  OPENGL_FUNCTIONS(LOOK_UP)
  if (!usable) return false;
  gl->GenBuffers(1, &gl->ring);
  gl->GenBuffers(1, &gl->index_buffer);
  gl->PushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
  gl->BindBuffer(GL_ARRAY_BUFFER, gl->ring);
  gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)RING_CHUNKS * CHUNK_QUADS * QUAD_BYTES, NULL, GL_STREAM_DRAW);
  gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, gl->index_buffer);
  gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)sizeof *indices * 6 * CHUNK_QUADS, indices, GL_STATIC_DRAW);
  gl->PopClientAttrib();
  return true;
}

void opengl_stop(const OpenGl *gl) {
  if (SDL_GL_MakeCurrent(gl->window, gl->context)) return;
  gl->DeleteBuffers(2, (GLuint[]){gl->ring, gl->index_buffer});
  for (int i = 0; i < RING_CHUNKS; i++) gl->DeleteSync(gl->drawn[i]);
}

// Returns where in the ring they go, in bytes.
static GLintptr make_room(OpenGl *gl, int quads) {
  if (gl->quads_in_chunk + quads > CHUNK_QUADS) {
    gl->drawn[gl->chunk] = gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl->chunk = (gl->chunk + 1) % RING_CHUNKS;
    gl->quads_in_chunk = 0;
    GLsync *fence = &gl->drawn[gl->chunk];
    if (*fence) gl->ClientWaitSync(*fence, GL_SYNC_FLUSH_COMMANDS_BIT, SDL_MAX_SINT64);
    gl->DeleteSync(*fence);
    *fence = NULL;
  }
  GLintptr first = (GLintptr)gl->chunk * CHUNK_QUADS + gl->quads_in_chunk;
  gl->quads_in_chunk += quads;
  return first * QUAD_BYTES;
}

static const void *in_buffer(size_t offset) {
  return (const void *)offset; // NOLINT(performance-no-int-to-ptr)
}

static void draw_from_ring(const OpenGl *gl, SDL_Renderer *renderer, size_t start, int quads) {
  gl->EnableClientState(GL_VERTEX_ARRAY);
  gl->EnableClientState(GL_TEXTURE_COORD_ARRAY);
  gl->EnableClientState(GL_COLOR_ARRAY);
  gl->VertexPointer(2, GL_FLOAT, sizeof(ssfx_Vertex), in_buffer(start + offsetof(ssfx_Vertex, x)));
  gl->TexCoordPointer(2, GL_FLOAT, sizeof(ssfx_Vertex), in_buffer(start + offsetof(ssfx_Vertex, u)));
  gl->ColorPointer(4, GL_UNSIGNED_BYTE, sizeof(ssfx_Vertex), in_buffer(start + offsetof(ssfx_Vertex, color)));
  gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, gl->index_buffer);
  // SDL applies its scale as it queues.
  float scale_x, scale_y;
  SDL_RenderGetScale(renderer, &scale_x, &scale_y);
  gl->PushMatrix();
  gl->Scalef(scale_x, scale_y, 1);
  // A colour array leaves the current colour undefined, and SDL believes that it knows it.
  gl->PushAttrib(GL_CURRENT_BIT);
  gl->DrawElements(GL_TRIANGLES, quads * 6, GL_UNSIGNED_SHORT, in_buffer(0));
  gl->PopAttrib();
  gl->PopMatrix();
}

bool opengl_draw(OpenGl *gl, SDL_Renderer *renderer, const ssfx_Vertex *vertices, int quads) {
  GLintptr start = make_room(gl, quads), bytes = (GLintptr)quads * QUAD_BYTES;
  gl->PushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
  gl->BindBuffer(GL_ARRAY_BUFFER, gl->ring);
  void *room = gl->MapBufferRange(GL_ARRAY_BUFFER, start, bytes, GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT);
  if (room) memcpy(room, vertices, (size_t)bytes);
  bool is_stored = room && gl->UnmapBuffer(GL_ARRAY_BUFFER);
  if (is_stored) draw_from_ring(gl, renderer, (size_t)start, quads);
  gl->PopClientAttrib();
  return is_stored;
}
