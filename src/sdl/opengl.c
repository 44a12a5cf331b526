#include "sdl/opengl.h"

#include <stddef.h>
#include <string.h>

enum { QUAD_BYTES = 4 * sizeof(ssfx_Vertex), FEWEST_EXPECTED_QUADS = 4096 };

bool opengl_start(OpenGl *gl, SDL_Texture *texture, const Uint16 *indices) {
  // For a rectangle texture, SDL has to turn UVs into texels.
  float right = 0, bottom = 0;
  if (SDL_GL_BindTexture(texture, &right, &bottom) || SDL_GL_UnbindTexture(texture)) return false;
  bool usable = right == 1 && bottom == 1 && SDL_GL_ExtensionSupported("GL_ARB_buffer_storage") &&
                SDL_GL_ExtensionSupported("GL_ARB_sync");
  *gl = (OpenGl){.window = SDL_GL_GetCurrentWindow(),
                 .context = SDL_GL_GetCurrentContext(),
                 .expected_quads = FEWEST_EXPECTED_QUADS};
#define LOOK_UP(result, name, ...)                                               \
  gl->name = (result(APIENTRY *)(__VA_ARGS__))SDL_GL_GetProcAddress("gl" #name); \
  usable = usable && gl->name;
  OPENGL_FUNCTIONS(LOOK_UP)
  if (!usable) return false;
  gl->GenBuffers(1, &gl->index_buffer);
  gl->PushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
  gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, gl->index_buffer);
  gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)sizeof *indices * 6 * CHUNK_QUADS, indices, GL_STATIC_DRAW);
  gl->PopClientAttrib();
  return true;
}

void opengl_stop(const OpenGl *gl) {
  if (SDL_GL_MakeCurrent(gl->window, gl->context)) return;
  gl->DeleteBuffers(1, &gl->index_buffer);
  for (int i = 0; i < gl->buffer_count; i++) {
    gl->DeleteBuffers(1, &gl->buffers[i].name);
    gl->DeleteSync(gl->buffers[i].drawn);
  }
}

static VertexBuffer new_buffer(const OpenGl *gl, uint32_t room) {
  // A build reads what it wrote. Only memory that is asked for as readable is cached.
  const GLbitfield ACCESS = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
  GLsizeiptr bytes = (GLsizeiptr)room * QUAD_BYTES;
  VertexBuffer buffer = {0};
  gl->GenBuffers(1, &buffer.name);
  gl->PushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
  gl->BindBuffer(GL_ARRAY_BUFFER, buffer.name);
  gl->BufferStorage(GL_ARRAY_BUFFER, bytes, NULL, ACCESS | GL_CLIENT_STORAGE_BIT);
  buffer.vertices = gl->MapBufferRange(GL_ARRAY_BUFFER, 0, bytes, ACCESS);
  gl->PopClientAttrib();
  buffer.room = buffer.vertices ? room : 0;
  return buffer;
}

// There are only as many buffers as the GPU lags behind, so they tend to stay in the cache.
static void change_buffer(OpenGl *gl) {
  VertexBuffer next = {0};
  if (gl->buffer_count) {
    gl->buffers[0].drawn = gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    VertexBuffer earliest = gl->buffers[gl->buffer_count - 1];
    GLuint64 patience = gl->buffer_count == MOST_BUFFERS ? SDL_MAX_SINT64 : 0;
    if (gl->ClientWaitSync(earliest.drawn, GL_SYNC_FLUSH_COMMANDS_BIT, patience) != GL_TIMEOUT_EXPIRED || patience) {
      gl->DeleteSync(earliest.drawn);
      next = (VertexBuffer){.name = earliest.name, .vertices = earliest.vertices, .room = earliest.room};
      gl->buffer_count--;
    }
  }
  if (next.room < 2 * gl->expected_quads) {
    gl->DeleteBuffers(1, &next.name);
    next = new_buffer(gl, 2 * gl->expected_quads);
  }
  memmove(gl->buffers + 1, gl->buffers, (size_t)gl->buffer_count++ * sizeof next);
  gl->buffers[0] = next;
}

ssfx_Vertex *opengl_room(OpenGl *gl, uint32_t *quads) {
  const VertexBuffer *buffer = gl->buffers;
  if (buffer->room - buffer->used < gl->expected_quads) {
    if (SDL_GL_MakeCurrent(gl->window, gl->context)) return NULL;
    change_buffer(gl);
  }
  *quads = buffer->room - buffer->used;
  return buffer->vertices ? buffer->vertices + (size_t)buffer->used * 4 : NULL;
}

const ssfx_Vertex *opengl_keep(OpenGl *gl, const ssfx_Vertex *vertices, uint32_t quads) {
  VertexBuffer *buffer = gl->buffers;
  bool is_in_place = buffer->vertices && vertices == buffer->vertices + (size_t)buffer->used * 4;
  if (quads > gl->expected_quads) gl->expected_quads = quads + quads / 4;
  if (!is_in_place) {
    ssfx_Vertex *room = opengl_room(gl, &(uint32_t){0});
    if (!room) return NULL;
    vertices = memcpy(room, vertices, (size_t)quads * QUAD_BYTES);
  }
  buffer->used += quads;
  return vertices;
}

static const void *in_buffer(size_t offset) {
  return (const void *)offset; // NOLINT(performance-no-int-to-ptr)
}

void opengl_draw(const OpenGl *gl, SDL_Renderer *renderer, const ssfx_Vertex *first, int quads) {
  size_t start = (size_t)(first - gl->buffers[0].vertices) * sizeof *first;
  gl->PushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
  gl->BindBuffer(GL_ARRAY_BUFFER, gl->buffers[0].name);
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
  gl->PopClientAttrib();
}
