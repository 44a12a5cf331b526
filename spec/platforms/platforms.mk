# The checks of other systems, processors and versions of Lua. Part of the Makefile.

.PHONY: test-bundle test-vectors test-arm test-windows test-lua55

# Those that do not drive other programs. They run on every platform.
PORTABLE_SPECS = $(filter-out $(patsubst %,spec/%_spec.lua,cli demo docs host love packaging upgrade),$(wildcard spec/*_spec.lua))
# The Lua half of busted, which suits any machine.
DEBIAN_LUA = /usr/share/lua/5.1/?.lua;/usr/share/lua/5.1/?/init.lua
BUSTED = /usr/bin/busted -o plainTerminal --suppress-pending
BUNDLE_PATHS = LUA_PATH="$(CURDIR)/build/bundle/?.lua;$(CURDIR)/build/bundle/?/init.lua;$(DEBIAN_LUA)"
platform_spec = $(SUBMAKE) specs SKIP_TAGS=none SPECS="$(patsubst %,spec/platforms/%_spec.lua,$(1))"

test-bundle: bundle
	@.ci/packages test binaries
	@$(call platform_spec,binaries bundle)

# The processor chooses the kernels, so qemu's older ones run the narrower kernels of the very same binaries.
# This machine's own runs the widest that it has. gcc builds the first binary, and clang the bundle's.
test-vectors: bundle
	@.ci/packages test qemu
	@$(SUBMAKE) spec-build
	@$(SUBMAKE) spec-build LUA_VERSION=5.1
	@set -e; for cpu in "" Nehalem max; do \
	  echo "vertex hash on $${cpu:-this machine}"; emulator=$${cpu:+qemu-x86_64 -cpu $$cpu}; \
	  $(MAKE) -s specs LUA="$$emulator $$(command -v lua5.4)" SPECS=spec/determinism_spec.lua; \
	  $(BUNDLE_PATHS) LUA_CPATH="build/lua5.1/spec/?.so;;" SSFX_LACKS=allocator,shell \
	    $$emulator "$$(command -v luajit)" $(BUSTED) spec/determinism_spec.lua; \
	done
	@for compiler in gcc "$(CC_linux-x64)"; do for flag in -ffast-math -ffinite-math-only; do \
	  $$compiler $$flag -Isrc -E src/core/base/platform.c 2>&1 > /dev/null | grep -q "cannot be built with" \
	    || { echo "$$compiler was not refused $$flag"; exit 1; }; \
	done; done

# Arm64: Debian's own LuaJIT under qemu, with the bundle.
ARM = build/arm64
ARM_LUA = qemu-aarch64 -L $(CURDIR)/$(ARM) $(CURDIR)/$(ARM)/usr/bin/luajit
ARM_PROBE = build/cross/linux-arm64/probe.so

$(ARM)/usr:
	@.ci/fetch arm64 $(ARM) libc6 libgcc-s1 luajit libluajit-5.1-2 lua-cjson lua-filesystem lua-system lua-term

# In a nested make for another system. The probe gets a zlib of its own, as the bundle's is hidden.
$(BUILD)/probe.$(SO): $(filter-out $(if $(filter no,$(WITH_SDL)),%/probe_sdl.c),$(PROBE_SOURCES)) $(ZLIB_OBJECTS) src/ssfx.h
	@echo "EXPORTS luaopen_probe" > $(BUILD)/probe.def
	@$(LINK_MODULE) $(ALL_CFLAGS) $(if $(filter no,$(WITH_SDL)),-DPROBE_WITHOUT_SDL,$(SDL_CFLAGS) $(SDL_LIBS)) \
	  $(filter-out %.h,$^) $(if $(filter dll,$(SO)),$(BUILD)/probe.def) $(LUA_LIBS) -o $@

test-arm: bundle $(ARM)/usr
	@.ci/packages test qemu
	@$(SUBMAKE) $(call cross,linux-arm64) WITH_SDL=no $(ARM_PROBE)
	@$(BUNDLE_PATHS) LUA_CPATH="$(CURDIR)/$(dir $(ARM_PROBE))?.so;$(CURDIR)/$(ARM)/usr/lib/aarch64-linux-gnu/lua/5.1/?.so" \
	  SSFX_LACKS=allocator,sdl SSFX_LUA="$(ARM_LUA)" $(ARM_LUA) $(BUSTED) --exclude-tags=lua54,sized $(or $(SPECS),$(PORTABLE_SPECS))

# The C modules that the specs and busted need, for a Lua that Debian has not built them for. In a nested make.
SPEC_LIBRARIES = $(patsubst %,$(BUILD)/%.$(SO),cjson lfs system/core term/core)
SPEC_SOURCES = $(patsubst %,$(SOURCES)/%/debian,lua-cjson lua-filesystem lua-system lua-term)
$(BUILD)/cjson.$(SO): $(patsubst %,$(SOURCES)/lua-cjson/%.c,lua_cjson fpconv strbuf)
$(BUILD)/cjson.$(SO): OWN_FLAGS = $(if $(filter 5.1,$(LUA_VERSION)),-I/usr/include/lua5.1 -Ibuild/cross/windows-x64/libraries)
$(BUILD)/lfs.$(SO): $(SOURCES)/lua-filesystem/src/lfs.c
$(BUILD)/system/core.$(SO): $(patsubst %,$(SOURCES)/lua-system/src/%.c,core time compat)
$(BUILD)/term/core.$(SO): $(SOURCES)/lua-term/core.c
$(SPEC_LIBRARIES):
	@mkdir -p $(@D) && $(CC) -O1 -w -fPIC -shared $(OWN_FLAGS) -I"$(LUA_INCDIR)" $^ $(LUA_LIBS) -o $@
.PHONY: spec-libraries
spec-libraries: $(SPEC_LIBRARIES)
	@:

LUA55 = LUA_VERSION=5.5 LUA=$(CURDIR)/build/lua55/bin/lua LUA_INCDIR=build/lua55/include
build/lua55/bin/lua:
	@.ci/fetch conda build/lua55 lua=5.5

test-lua55: build/lua55/bin/lua
	@.ci/packages test sources
	@$(SUBMAKE) $(SPEC_SOURCES)
	@$(SUBMAKE) $(LUA55) spec-libraries
	@$(SUBMAKE) $(LUA55) specs MORE_PATH="$(DEBIAN_LUA);" SPECS="$(or $(SPECS),$(PORTABLE_SPECS) spec/cli_spec.lua)"
