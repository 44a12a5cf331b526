# The specs, linters and sanitizers. Part of the Makefile.

.PHONY: test test-luajit test-packaging spec-build specs lint format
.PHONY: sanitize sanitize-memory sanitize-threads

# The specs run on the same objects as users do, linked so that the probe sees their allocations.
PROBED = $(BUILD)/spec
WRAP = -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free -L$(PROBED) -l:probe.so -Wl,-rpath,'$$ORIGIN/..'
PROBE_SOURCES := $(wildcard spec/support/*.c)

$(PROBED)/probe.so: $(PROBE_SOURCES) spec/support/probe.h src/ssfx.h $(FLAGS_STAMP)
	@mkdir -p $(@D)/ssfx
	@$(LINK_MODULE) $(ALL_CFLAGS) $(SDL_CFLAGS) $(PROBE_SOURCES) $(SDL_LIBS) -lz -Wl,-soname,probe.so -o $@

$(PROBED)/ssfx/core.so: $(CORE_OBJECTS) $(PROBED)/probe.so
	@$(LINK_MODULE) $(CORE_OBJECTS) $(WRAP) $(CORE_LIBS) -o $@

$(PROBED)/ssfx/sdl_core.so: $(SDL_OBJECTS) $(PROBED)/probe.so
	@$(LINK_MODULE) $(SDL_OBJECTS) $(WRAP) $(SDL_LIBS) -lm -o $@

spec-build: all $(PROBED)/ssfx/core.so $(PROBED)/ssfx/sdl_core.so
	@:

# make test SPECS="spec/atlas_spec.lua --filter=patch" runs a part.
specs: MORE_CPATH = $(CURDIR)/$(PROBED)/?.so;
specs: spec-build
	@$(RUN) SSFX_BUILD="$(BUILD)" SSFX_LUA="$(LUA)" $(SPEC_ENV) $(LUA) "$$(command -v busted)" \
	  --exclude-tags=$(or $(SKIP_TAGS),packaging) $(SPECS)

test:
	@.ci/packages test
	@$(SUBMAKE) all LUA_VERSION=5.1
	@$(SUBMAKE) specs

test-luajit:
	@.ci/packages test
	@$(SUBMAKE) specs LUA_VERSION=5.1 SKIP_TAGS=packaging,lua54

test-packaging:
	@.ci/packages test rock
	@$(SUBMAKE) specs SKIP_TAGS=none SPECS=spec/packaging_spec.lua

# Lua itself is not instrumented, so each sanitizer's runtime is preloaded. setarch keeps the address space in the
# shape that they expect. Specs tagged `sized` measure memory or time.
preloading = setarch -R env LD_PRELOAD=$$($(CC) -print-file-name=lib$(1).so):$(CURDIR)/build/preload.so $(LUA)

build/preload.so: spec/sanitize/preload.c
	@mkdir -p $(@D) && $(CC) -shared -fPIC $< -o $@

sanitize:
	@.ci/packages test
	@$(SUBMAKE) all LUA_VERSION=5.1
	@$(SUBMAKE) sanitize-threads
	@$(SUBMAKE) sanitize-memory

# LeakSanitizer's guess at glibc's thread-local blocks can crash it, hence intercept_tls_get_addr.
# Each also runs the kernels of a narrower instruction set than `make test` is likely to.
sanitize-memory: build/preload.so
	@$(SUBMAKE) specs BUILD=build/asan LUA="$(call preloading,asan)" SKIP_TAGS=packaging,sized \
	  EXTRA_FLAGS="-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -DSSFX_WIDEST_VECTOR=128" \
	  SPEC_ENV="SSFX_EAGER_GC=1 ASAN_OPTIONS=allocator_may_return_null=1:intercept_tls_get_addr=0 \
	  LSAN_OPTIONS=suppressions=$(CURDIR)/spec/sanitize/leaks.supp:print_suppressions=0"

sanitize-threads: build/preload.so
	@$(SUBMAKE) specs BUILD=build/tsan LUA="$(call preloading,tsan)" SPEC_ENV=TSAN_OPTIONS=halt_on_error=1 \
	  EXTRA_FLAGS="-fsanitize=thread -DSSFX_WIDEST_VECTOR=256" \
	  SPECS="$(patsubst %,spec/%_spec.lua,threads effects_model determinism)"

C_FILES = $(shell find src spec docs -name '*.[ch]' -o -name '*.cpp')
LUALS = $(or $(shell command -v lua-language-server),build/luals/bin/lua-language-server)

build/luals/bin/lua-language-server:
	@.ci/fetch conda build/luals lua-language-server

lint: $(LUALS)
	@.ci/packages lint && mkdir -p build
	clang-format --dry-run --Werror $(C_FILES)
	printf '%s\n' $(filter %.c,$(C_FILES)) | xargs -P $$(nproc) -I FILE clang-tidy --quiet FILE -- \
	  -std=c11 -D_DEFAULT_SOURCE -Isrc -isystem $(LUA_INCDIR) $(SDL_CFLAGS) 2> build/clang-tidy.log
	luacheck -q data docs lua rockspec spec .busted rockspec/*.rockspec
	$(LUALS) --check . --checklevel=Warning --logpath="$(CURDIR)/build/luals-log" --metapath="$(CURDIR)/build/luals-meta"

format:
	clang-format -i $(C_FILES)
