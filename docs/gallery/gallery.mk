# The gallery's filmstrips and the README's moving picture. Part of the Makefile.

.PHONY: gallery

GALLERY_WORK = build/gallery

# The size of a frame keeps the 60 of them under 3 MB.
gallery:
	@.ci/packages gallery
	@$(SUBMAKE) all
	rm -rf $(GALLERY_WORK) && mkdir -p $(GALLERY_WORK)/strips $(GALLERY_WORK)/film
	$(RUN) $(LUA) docs/gallery/filmstrips.lua $(GALLERY_WORK)/strips
	$(RUN) $(LUA) docs/gallery/film.lua $(GALLERY_WORK)/film
	rm -f docs/gallery/*.webp
	for strip in $(GALLERY_WORK)/strips/*.png; do \
	  cwebp -quiet -q 80 -sharp_yuv $$strip -o docs/gallery/$$(basename $$strip .png).webp || exit; done
	for frame in $(GALLERY_WORK)/film/*.png; do \
	  cwebp -quiet -size 47000 -m 6 -sharp_yuv -resize 832 468 $$frame -o $${frame%.png}.webp || exit; done
	webpmux $$(printf -- '-frame %s +50 ' $(GALLERY_WORK)/film/*.webp) -o docs/demo.webp
