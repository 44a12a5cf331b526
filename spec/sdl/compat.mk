# The SDL specs on sdl2-compat, which runs SDL 2's interface on SDL 3. Part of the Makefile.

.PHONY: test-sdl-compat

build/sdl-compat/lib/libSDL3.so:
	@.ci/fetch conda build/sdl-compat 'sdl2>=2.32.50'

test-sdl-compat: build/sdl-compat/lib/libSDL3.so
	@.ci/packages test
	@$(SUBMAKE) specs SPEC_ENV="LD_LIBRARY_PATH=$(CURDIR)/build/sdl-compat/lib" SPECS=spec/sdl_spec.lua
