# The checks of other systems, processors and versions of Lua. Part of the Makefile.

.PHONY: test-bundle test-macos test-vectors test-arm test-versions specs-5.5 specs-5.1 spec-libraries

# The Lua half of busted, which suits any machine.
DEBIAN_LUA = /usr/share/lua/5.1/?.lua;/usr/share/lua/5.1/?/init.lua
lua_path = $(CURDIR)/$(1)/?.lua;$(CURDIR)/$(1)/?/init.lua
# The checkout supplies what the bundle leaves out: the command and the demo.
BUNDLE_PATH = LUA_PATH="$(call lua_path,build/bundle);$(call lua_path,lua);$(DEBIAN_LUA)"

# $(call specs_on,NAME,LUA,LACKS,TAGS) runs every spec file on another platform, less the specs with those tags.
# A spec that reaches for another program, or for what else the platform lacks, is skipped by spec/support/machine.lua.
specs_on = echo "specs on $(1)" && rm -rf build/scratch/$@ && mkdir -p build/scratch/$@ && \
  SSFX_SCRATCH=$(DRIVE)$(CURDIR)/build/scratch/$@ SSFX_LACKS="shell $(3)" $(2) /usr/bin/busted -o plainTerminal \
  --suppress-pending $(addprefix --exclude-tags=,packaging sized $(4)) $(SPECS)
# $(call platform_specs,NAMES) runs specs of this folder, which look at other platforms from this one.
platform_specs = $(SUBMAKE) specs SKIP_TAGS=none SPECS="$(patsubst %,spec/platforms/%_spec.lua,$(1))"
# Runs targets at once, each to its end whatever becomes of the others, and keeps their output apart.
SIDE_BY_SIDE = $(SUBMAKE:+%=%) --keep-going --output-sync=recurse

test-bundle: bundle
	@.ci/packages test binaries
	@$(call platform_specs,binaries bundle) SPEC_ENV="xvfb-run -a"

# zig has macOS's headers, and a list of what libSystem holds.
test-macos: $(CROSS_INCLUDE) build/zig/bin/zig $(SOURCES)/libsdl2/debian
	@.ci/packages test rock binaries
	@$(call platform_specs,macos)

# The processor chooses the kernels, so qemu's older ones run the narrower kernels of the very same binaries.
# This machine's own runs the widest that it has. gcc builds the first binary, and clang the bundle's.
test-vectors: SPECS = spec/determinism_spec.lua
test-vectors: bundle
	@.ci/packages test qemu
	@$(SUBMAKE) spec-build
	@$(SUBMAKE) spec-build LUA_VERSION=5.1
	@set -e; for emulator in "" "qemu-x86_64 -cpu Nehalem" "qemu-x86_64 -cpu max,-avx512f"; do \
	  $(call specs_on,gcc's build $$emulator,LUA_CPATH="$(PROBED)/?.so;;" LUA_PATH="$(call lua_path,$(BUILD));;" \
	    $$emulator "$$(command -v lua5.4)"); \
	  $(call specs_on,the bundle $$emulator,$(BUNDLE_PATH) LUA_CPATH="build/lua5.1/spec/?.so;;" \
	    $$emulator "$$(command -v luajit)",allocator); \
	done
	@for compiler in gcc "$(CC_linux-x64)"; do for flag in -ffast-math -ffinite-math-only; do \
	  ! $$compiler $$flag -Isrc -c src/core/base/platform.c -o build/refused.o 2> build/refused.log \
	    && grep -q "cannot be built with" build/refused.log || { echo "$$compiler was not refused $$flag"; exit 1; }; \
	done; done

# Arm64: Debian's own LuaJIT under qemu, with the bundle. Its compiler makes qemu ten times slower, so that is turned
# off, once ssfx has seen it and chosen its FFI calls.
ARM = build/arm64
ARM_LUA = $(BUNDLE_PATH) LUA_CPATH="build/cross/linux-arm64/?.so;$(ARM)/usr/lib/aarch64-linux-gnu/lua/5.1/?.so" \
  qemu-aarch64 -L $(ARM) $(ARM)/usr/bin/luajit

$(ARM)/usr:
	@.ci/fetch arm64 $(ARM) libc6 libgcc-s1 luajit libluajit-5.1-2 lua-cjson lua-filesystem lua-system lua-term

# In a nested make for another system. The probe gets a zlib of its own, as the bundle's is hidden.
$(BUILD)/probe.$(SO): $(filter-out $(if $(filter no,$(WITH_SDL)),%/probe_sdl.c),$(PROBE_SOURCES)) src/ssfx.h \
  $(ZLIB_OBJECTS)
	@echo "EXPORTS luaopen_probe" > $(BUILD)/probe.def
	@$(LINK_MODULE) $(ALL_CFLAGS) $(if $(filter no,$(WITH_SDL)),-DPROBE_WITHOUT_SDL,$(SDL_CFLAGS) $(SDL_LIBS)) \
	  $(filter-out %.h,$^) $(if $(filter dll,$(SO)),$(BUILD)/probe.def) $(LUA_LIBS) -o $@

test-arm: bundle $(ARM)/usr
	@.ci/packages test qemu
	@$(SUBMAKE) -s $(call cross,linux-arm64) WITH_SDL=no build/cross/linux-arm64/probe.so
	@$(call specs_on,Arm64,$(ARM_LUA) -e 'require "ssfx" jit.off()',allocator sdl,lua54)

# The C modules that the specs and busted need, for a Lua that Debian has not built them for. In a nested make.
SPEC_LIBRARIES = $(patsubst %,$(BUILD)/%.$(SO),cjson lfs system/core term/core)
SPEC_SOURCES = $(patsubst %,$(SOURCES)/%/debian,lua-cjson lua-filesystem lua-system lua-term)
$(BUILD)/cjson.$(SO): $(patsubst %,$(SOURCES)/lua-cjson/%.c,lua_cjson fpconv strbuf)
$(BUILD)/cjson.$(SO): OWN_FLAGS = $(if $(filter 5.1,$(LUA_VERSION)),-I/usr/include/lua5.1 -I$(BUILD)/libraries)
$(BUILD)/lfs.$(SO): $(BUILD)/lfs.c
$(BUILD)/lfs.$(SO): OWN_FLAGS = -I$(SOURCES)/lua-filesystem/src
$(BUILD)/system/core.$(SO): $(patsubst %,$(SOURCES)/lua-system/src/%.c,core time compat)
$(BUILD)/term/core.$(SO): $(SOURCES)/lua-term/core.c
$(SPEC_LIBRARIES):
	@mkdir -p $(@D) && $(CC) -O1 -w -fPIC -shared $(OWN_FLAGS) -I"$(LUA_INCDIR)" $^ $(LUA_LIBS) -o $@
spec-libraries: $(SPEC_LIBRARIES)
	@:

# Debian's are older than Lua 5.5, which LuaFileSystem refuses, and where a loop's variable is constant.
$(BUILD)/lfs.c: $(SOURCES)/lua-filesystem/src/lfs.c
	@mkdir -p $(@D) && sed 's/ && LUA_VERSION_NUM <= 504//' $< > $@
BUSTED_ON_55 = $(addprefix build/lua5.5/,pl/tablex.lua busted/modules/files/moonscript.lua)
$(BUSTED_ON_55): build/lua5.5/%: /usr/share/lua/5.1/%
	@mkdir -p $(@D) && sed -E 's/^ *for +(\w+).* do$$/& local \1 = \1/' $< > $@

# The versions that the rockspec admits besides 5.4 and LuaJIT.
LUA55 = build/conda/lua55
$(LUA55)/bin/lua:
	@.ci/fetch conda $(LUA55) lua=5.5

native_lua = LUA_PATH="$(call lua_path,build/lua$(1));$(DEBIAN_LUA)" \
  LUA_CPATH="build/lua$(1)/spec/?.so;build/lua$(1)/?.so;;" $(2)

test-versions: $(LUA55)/bin/lua
	@.ci/packages test
	@$(SUBMAKE) -s $(SPEC_SOURCES)
	@$(SUBMAKE) LUA_VERSION=5.5 LUA_INCDIR=$(LUA55)/include spec-build spec-libraries $(BUSTED_ON_55)
	@$(SUBMAKE) LUA_VERSION=5.1 spec-build
	@for file in $(LUA_FILES); do $(LUA55)/bin/luac -p lua/$$file && luac5.1 -p lua/$$file || exit; done
	@$(call native_lua,5.5,$(LUA55)/bin/lua) lua/ssfx/cli/main.lua check data/vfx/atlas
	+@$(SIDE_BY_SIDE) specs-5.5 specs-5.1

specs-5.5:
	@$(call specs_on,Lua 5.5,$(call native_lua,5.5,$(LUA55)/bin/lua))

specs-5.1:
	@$(call specs_on,Lua 5.1,$(call native_lua,5.1,lua5.1),,lua54)
