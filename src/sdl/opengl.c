#include "sdl/opengl.h"

bool opengl_load(OpenGl *gl, SDL_Texture *texture) {
  // This also makes the context current. For rectangle textures, SDL has to turn UVs into texels.
  float right = 0, bottom = 0;
  if (SDL_GL_BindTexture(texture, &right, &bottom) || SDL_GL_UnbindTexture(texture)) return false;
  bool usable = right == 1 && bottom == 1;
#define LOOK_UP(name, ...)                                                     \
  gl->name = (void(APIENTRY *)(__VA_ARGS__))SDL_GL_GetProcAddress("gl" #name); \
  usable = usable && gl->name;
  OPENGL_FUNCTIONS(LOOK_UP)
  return usable;
}

void opengl_draw(const OpenGl *gl, SDL_Renderer *renderer, const ssfx_Vertex *vertices, int quads,
                 const Uint16 *indices) {
  // SDL applies its scale as it queues.
  float scale_x, scale_y;
  SDL_RenderGetScale(renderer, &scale_x, &scale_y);
  gl->PushMatrix();
  gl->Scalef(scale_x, scale_y, 1);
  // A colour array leaves the current colour undefined, and SDL believes that it knows it.
  gl->PushAttrib(GL_CURRENT_BIT);
  gl->PushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
  gl->EnableClientState(GL_VERTEX_ARRAY);
  gl->EnableClientState(GL_TEXTURE_COORD_ARRAY);
  gl->EnableClientState(GL_COLOR_ARRAY);
  gl->VertexPointer(2, GL_FLOAT, sizeof *vertices, &vertices->x);
  gl->TexCoordPointer(2, GL_FLOAT, sizeof *vertices, &vertices->u);
  gl->ColorPointer(4, GL_UNSIGNED_BYTE, sizeof *vertices, &vertices->color);
  gl->DrawRangeElements(GL_TRIANGLES, 0, (GLuint)quads * 4 - 1, quads * 6, GL_UNSIGNED_SHORT, indices);
  gl->PopClientAttrib();
  gl->PopAttrib();
  gl->PopMatrix();
}
