# make bundle: one folder for a LÖVE game, with a binary for each system. Part of the Makefile.

.PHONY: bundle

# What other people's packages unpack to. Sources are kept until `make clean`.
SOURCES = build/sources
.PRECIOUS: $(SOURCES)/%/debian
$(SOURCES)/%/debian:
	@.ci/fetch source $(@D) $*

build/zig/bin/zig:
	@.ci/fetch conda build/zig zig=0.13

# zig's compiler links against any version of glibc, and for macOS without Apple's SDK.
export ZIG_GLOBAL_CACHE_DIR = $(CURDIR)/build/zig-cache
export ZIG_LOCAL_CACHE_DIR = $(ZIG_GLOBAL_CACHE_DIR)
ZIG_CC = $(CURDIR)/build/zig/bin/zig cc -target
MINGW = x86_64-w64-mingw32
# zig turns 512-bit registers off, even in functions that ask for AVX-512.
ANY_X64 = -mcpu=x86_64+evex512
CC_linux-x64 = $(ZIG_CC) x86_64-linux-gnu.2.17 $(ANY_X64)
CC_linux-arm64 = $(ZIG_CC) aarch64-linux-gnu.2.17
CC_macos-x64 = $(ZIG_CC) x86_64-macos.10.11 $(ANY_X64)
CC_macos-arm64 = $(ZIG_CC) aarch64-macos.11.0
CC_windows-x64 = $(MINGW)-gcc
# make bundle PLATFORMS=linux-x64 builds a part.
PLATFORMS ?= linux-x64 linux-arm64 macos-x64 macos-arm64 windows-x64

# Headers that suit any system: the rest of /usr/include must stay out of a cross build.
CROSS_INCLUDE = build/cross-include
$(CROSS_INCLUDE): | $(SOURCES)/zlib/debian
	@mkdir -p $@ && ln -sf /usr/include/stb $(addprefix $(CURDIR)/$(SOURCES)/zlib/,zlib.h zconf.h) $@

# The padding is room for a game's own signature.
MACOS_LIBFLAG = -shared -undefined dynamic_lookup -Wl,-headerpad_max_install_names
# $(call cross,PLATFORM) gives the variables of a nested make for it.
cross = CC="$(CC_$(1))" CFLAGS="-g0 -I$(CROSS_INCLUDE)" LDFLAGS="-s -Lbuild/cross/$(1)" EXTRA_FLAGS= \
  LUA_VERSION=5.1 BUILD=build/cross/$(1) $(if $(findstring macos,$(1)),LIBFLAG="$(MACOS_LIBFLAG)")

# The rules from here to the next blank comment run in such a make.
LIBRARY_CFLAGS = $(CFLAGS) -O3 -DNDEBUG -w $(SYSTEM_CFLAGS) -fvisibility=hidden
ZLIB_PARTS = adler32 compress crc32 deflate inffast inflate inftrees trees uncompr zutil
ZLIB_OBJECTS = $(ZLIB_PARTS:%=$(BUILD)/libraries/zlib/%.o)
CJSON_OBJECTS = $(patsubst %,$(BUILD)/libraries/lua-cjson/%.o,lua_cjson fpconv strbuf)

$(BUILD)/libraries/%.o: $(SOURCES)/%.c
	@$(call compile,$(LIBRARY_CFLAGS))

# Or zlib takes macOS for Mac OS 9, and defines fdopen away.
$(ZLIB_OBJECTS): OWN_FLAGS = -Dfdopen=fdopen
# Under a name of its own, so that it never meets a game's. It needs the headers of Lua 5.1 itself, not LuaJIT's.
$(CJSON_OBJECTS): OWN_FLAGS = -I/usr/include/lua5.1 -I$(BUILD)/libraries \
  -D'luaopen_cjson=__attribute__((visibility("default"))) luaopen_ssfx_cjson'
$(CJSON_OBJECTS): $(BUILD)/libraries/lua5.1-deb-multiarch.h
$(BUILD)/libraries/lua5.1-deb-multiarch.h:
	@mkdir -p $(@D) && echo '#define DEB_HOST_MULTIARCH ""' > $@

# On Windows it imports from LÖVE's lua51.dll. The names come from this machine's LuaJIT, which has the same ones.
$(BUILD)/lua51.a:
	@mkdir -p $(@D)
	@{ echo EXPORTS; nm -Dj --defined-only "$$(command -v luajit)" | grep '^lua'; } > $(@D)/lua51.def
	@$(MINGW)-dlltool --dllname lua51.dll --input-def $(@D)/lua51.def --output-lib $@

$(BUILD)/libz.a: $(ZLIB_OBJECTS)
	@rm -f $@ && ar rcs $@ $^

$(BUILD)/bundled.def:
	@mkdir -p $(@D) && echo "EXPORTS luaopen_ssfx_core luaopen_ssfx_cjson" > $@

$(BUILD)/ssfx-%.$(SO): $(CORE_OBJECTS) $(ZLIB_OBJECTS) $(CJSON_OBJECTS) \
  $(if $(filter dll,$(SO)),$(BUILD)/bundled.def $(BUILD)/lua51.a)
	@$(LINK_MODULE) $^ -lm -o $@
.SECONDARY: $(ZLIB_OBJECTS) $(CJSON_OBJECTS)
#

binary_of = build/cross/$(1)/ssfx-$(1).$(if $(findstring windows,$(1)),dll,so)
binary-%: $(CROSS_INCLUDE) $(SOURCES)/lua-cjson/debian build/zig/bin/zig
	@$(SUBMAKE) -s $(call cross,$*) $(call binary_of,$*)

BUNDLE = build/bundle/ssfx
BUNDLE_ZIP = ssfx-love-$(VERSION).zip
BUNDLED_LUA = $(filter-out ssfx/cli/% ssfx/demo/% ssfx/sdl.lua,$(LUA_FILES))
# $(call entry,NAME) makes a file that a game requires, by any path, call the loader and hand over to ssfx.NAME.
# It adds no line, so that errors point where they do in the source.
entry = sed -i '1s|^|require((...):gsub("[./]$(1)$$", "") .. ".loader") \
  if ... ~= "ssfx.$(1)" then return (require("ssfx.$(1)")) end |' $(BUNDLE)/$(1).lua

bundle:
	@.ci/packages bundle
	@$(SUBMAKE) $(PLATFORMS:%=binary-%)
	@rm -rf build/bundle build/$(BUNDLE_ZIP) && mkdir -p $(BUNDLE)/bin $(BUNDLE)/licences
	@cd lua && cp --parents $(BUNDLED_LUA) ../build/bundle
	@cp --parents $(ART_FILES) $(BUNDLE)
	@cp lua/bundle/*.lua $(BUNDLE)
	@$(call entry,init)
	@$(call entry,love)
	@sed -i 's/\(require[(,] *"\)cjson"/\1ssfx.cjson"/' $(BUNDLED_LUA:%=build/bundle/%)
	@cp $(foreach platform,$(PLATFORMS),$(call binary_of,$(platform))) $(BUNDLE)/bin
	@cp LICENSE $(BUNDLE)/licences/ssfx.txt
	@cp $(SOURCES)/zlib/LICENSE $(BUNDLE)/licences/zlib.txt
	@cp $(SOURCES)/lua-cjson/LICENSE $(BUNDLE)/licences/lua-cjson.txt
	@sed -n '/^This software is available under 2 licenses/,/^\*\//{/^\*\//!p}' /usr/include/stb/stb_image.h \
	  > $(BUNDLE)/licences/stb.txt
	@cp /usr/share/doc/mingw-w64-common/copyright $(BUNDLE)/licences/mingw-w64.txt
	@cd build/bundle && find ssfx -type f | sort | zip -qX -9 -@ ../$(BUNDLE_ZIP)
	@echo "wrote build/$(BUNDLE_ZIP)"
