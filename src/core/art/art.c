#include "core/art/art.h"

void art_commit(Art *art) {
  atlas_succeed(&art->staged.atlas, &art->library.atlas);
  library_free(&art->library);
  art->library = art->staged;
  art->staged = (Library){0};
  art->revision++;
}

void art_discard(Art *art) {
  library_free(&art->staged);
}

void art_shutdown(Art *art) {
  art_discard(art);
  library_free(&art->library);
  art->revision++;
  art->shutdowns++;
}
