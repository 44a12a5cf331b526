# make demo | test | lint | bench | sanitize | fuzz | install | dist | bundle | clean. See docs/contributing.md.

LUA_VERSION ?= 5.4
LUA ?= $(if $(filter 5.1,$(LUA_VERSION)),luajit,lua$(LUA_VERSION))
LUA_INCDIR ?= /usr/include/$(if $(filter 5.1,$(LUA_VERSION)),luajit-2.1,lua$(LUA_VERSION))
WITH_SDL ?= yes
BUILD ?= build/lua$(LUA_VERSION)
VERSION := $(shell sed -n 's/^.define SSFX_VERSION "\(.*\)"/\1/p' src/ssfx.h)

PREFIX ?= /usr/local
LUADIR ?= $(PREFIX)/share/lua/$(LUA_VERSION)
LIBDIR ?= $(PREFIX)/lib/lua/$(LUA_VERSION)
BINDIR ?= $(PREFIX)/bin
INCDIR ?= $(PREFIX)/include

TARGET := $(shell $(CC) -dumpmachine 2>/dev/null)
# lua_close unloads modules. The palette has to outlast that, and SDL keeps a pointer into its module.
# Where the linker cannot see to it, src/bind/resident.c does.
ifneq ($(findstring mingw,$(TARGET))$(findstring windows,$(TARGET)),)
  SO = dll
  LIBFLAG ?= -shared
  # See KERNEL in platform.h. Without -static, each module would need MinGW's own DLLs beside it.
  SYSTEM_CFLAGS = $(if $(findstring mingw,$(TARGET)),$(UNALIGNED_MOVES))
  UNALIGNED_MOVES = -Wa,-muse-unaligned-vector-move -DSSFX_UNALIGNED_VECTOR_MOVES
  SYSTEM_LDFLAGS = -static -Wl,--exclude-all-symbols
else ifneq ($(findstring darwin,$(TARGET))$(findstring macos,$(TARGET)),)
  SO = so
  LIBFLAG ?= -bundle -undefined dynamic_lookup
  SYSTEM_CFLAGS = -fPIC
else
  SO = so
  LIBFLAG ?= -shared
  SYSTEM_CFLAGS = -fPIC -fno-plt
  SYSTEM_LDFLAGS = -Wl,-z,nodelete
endif

CFLAGS ?= -g
# Without the two maths flags the kernels do not vectorise. Neither changes a result.
CORE_CFLAGS = $(CFLAGS) -std=c11 -D_DEFAULT_SOURCE -O3 -fno-trapping-math -fno-math-errno -ffp-contract=off \
  $(SYSTEM_CFLAGS) -fvisibility=hidden -pthread -Wall -Wextra $(if $(WERROR),-Werror) -Isrc $(EXTRA_FLAGS)
ALL_CFLAGS = $(CORE_CFLAGS) -isystem "$(LUA_INCDIR)"
SDL_CFLAGS = $(patsubst -I%,-isystem %,$(shell sdl2-config --cflags 2>/dev/null))
SDL_LIBS = $(shell sdl2-config --libs 2>/dev/null)
# Only Windows links a module to Lua, and so needs LUA_LIBS: the path of Lua's DLL.
CORE_LIBS = -lz -lm $(LUA_LIBS)
LINK_MODULE = $(CC) $(LDFLAGS) $(EXTRA_FLAGS) $(LIBFLAG) -pthread $(SYSTEM_LDFLAGS)

checksum = $(firstword $(shell echo '$(1)' | cksum))
# src/core knows nothing of Lua, so builds that differ only in their Lua share its objects.
SHARED_OBJECTS := build/objects-$(call checksum,$(CC) $(CORE_CFLAGS))
CORE_OBJECTS := $(patsubst src/%.c,$(SHARED_OBJECTS)/%.o,$(wildcard src/core/*/*.c)) \
  $(patsubst src/%.c,$(BUILD)/objects/%.o,$(wildcard src/bind/*.c))
SDL_OBJECTS := $(patsubst src/%.c,$(BUILD)/objects/%.o,$(wildcard src/sdl/*.c))
RESIDENT := $(BUILD)/objects/bind/resident.o
MODULES := $(BUILD)/ssfx/core.$(SO) $(if $(filter no,$(WITH_SDL)),,$(BUILD)/ssfx/sdl_core.$(SO))

# The build folder is laid out like an installed tree, so scripts find everything the same way in both.
LUA_FILES := $(shell cd lua && find ssfx -name "*.lua")
ART_FILES := $(shell find data/vfx -type f)
STAGED := $(LUA_FILES:%=$(BUILD)/%) $(ART_FILES:%=$(BUILD)/ssfx/%)
LUA_ENV = LUA_PATH="$(CURDIR)/$(BUILD)/?.lua;$(CURDIR)/$(BUILD)/?/init.lua;./?.lua;$(MORE_PATH);" \
  LUA_CPATH="$(MORE_CPATH)$(CURDIR)/$(BUILD)/?.so;;"
RUN = env -u LUA_PATH_5_4 -u LUA_CPATH_5_4 -u LUA_PATH_5_5 -u LUA_CPATH_5_5 $(LUA_ENV)
# Without the +, make does not see a nested make behind the variable, and keeps its jobs from it.
SUBMAKE = +$(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))

.PHONY: all demo bake install dist clean
.DELETE_ON_ERROR:

all: $(MODULES) $(STAGED)
	@:

# Objects are rebuilt when the flags change, as when one checkout is installed for two versions of Lua.
FLAGS_STAMP := $(BUILD)/objects/flags-$(call checksum,$(CC) $(ALL_CFLAGS))
$(FLAGS_STAMP):
	@mkdir -p $(@D) && rm -f $(@D)/flags-* && touch $@

compile = mkdir -p $(@D) && echo "cc $<" && $(CC) $(1) $(OWN_FLAGS) -MD -MP -c $< -o $@

$(SHARED_OBJECTS)/%.o: src/%.c Makefile
	@$(call compile,$(CORE_CFLAGS))

$(BUILD)/objects/%.o: src/%.c Makefile $(FLAGS_STAMP)
	@$(call compile,$(ALL_CFLAGS))

$(SDL_OBJECTS): OWN_FLAGS = $(or $(SDL_CFLAGS),$(error SDL2 was not found. Install its headers \
  (Debian: libsdl2-dev, Homebrew: sdl2), or pass WITH_SDL=no to build without ssfx.sdl))
# The flags for other people's code: stb is not warning-free, and relies on wrapping shifts.
$(SHARED_OBJECTS)/core/image/stb.o: OWN_FLAGS = -w -fwrapv

# A DLL exports what a .def file lists.
entry_points = $(if $(filter dll,$(SO)),$(BUILD)/objects/$(1).def)
$(BUILD)/objects/%.def:
	@mkdir -p $(@D) && echo "EXPORTS luaopen_ssfx_$*" > $@

$(BUILD)/ssfx/core.$(SO): $(CORE_OBJECTS) $(call entry_points,core)
	@mkdir -p $(@D)
	@$(LINK_MODULE) $^ $(CORE_LIBS) -o $@

$(BUILD)/ssfx/sdl_core.$(SO): $(SDL_OBJECTS) $(RESIDENT) $(call entry_points,sdl_core)
	@mkdir -p $(@D)
	@$(LINK_MODULE) $^ $(SDL_LIBS) -lm $(LUA_LIBS) -o $@

$(BUILD)/ssfx/%.lua: lua/ssfx/%.lua
	@mkdir -p $(@D) && cp $< $@

$(BUILD)/ssfx/data/%: data/%
	@mkdir -p $(@D) && cp $< $@

demo:
	@.ci/packages demo
	@$(SUBMAKE) all
	@$(RUN) $(LUA) lua/ssfx/cli/main.lua demo --output build/demo.png --or-headless

bake: all
	$(RUN) $(LUA) data/bake.lua

# $(call put,MODE,FILES,FOLDER). BSD's install cannot make the folders on the way.
put = install -d "$(DESTDIR)$(3)" && install -m $(1) $(2) "$(DESTDIR)$(3)"

# LuaRocks passes COMMAND=no and installs the command itself, with a wrapper that finds its tree.
install: all
	@for file in $(STAGED:$(BUILD)/%=%); do $(call put,644,"$(BUILD)/$$file",$(LUADIR)/$${file%/*}) || exit; done
	$(call put,755,$(MODULES),$(LIBDIR)/ssfx)
	$(call put,644,src/ssfx.h,$(INCDIR))
ifneq ($(COMMAND),no)
	install -d "$(DESTDIR)$(BINDIR)"
	{ echo '#!/usr/bin/env $(LUA)'; \
	  echo 'package.path = [[$(LUADIR)/?.lua;$(LUADIR)/?/init.lua;]] .. package.path'; \
	  echo 'package.cpath = [[$(LIBDIR)/?.$(SO);]] .. package.cpath'; \
	  sed 1d lua/ssfx/cli/main.lua; } > "$(DESTDIR)$(BINDIR)/ssfx"
	chmod 755 "$(DESTDIR)$(BINDIR)/ssfx"
endif

# A source rock of the last commit. Its rockspec is the development one, with a version and an archive as its source.
# URL is where that archive will be published, or the folder that will hold it.
ARCHIVE = ssfx-$(VERSION).tar.gz
DIST_URL = $(if $(filter %.tar.gz,$(URL)),$(URL),$(if $(URL),$(URL:%/=%)/,file://)$(ARCHIVE))
dist:
	@.ci/packages rock
	rm -rf build/dist build/ssfx-$(VERSION)-1.src.rock && mkdir -p build/dist
	git archive --prefix=ssfx-$(VERSION)/ -o build/dist/$(ARCHIVE) HEAD
	$(LUA) rockspec/release.lua $(VERSION) '$(DIST_URL)' $(ARCHIVE) > build/dist/ssfx-$(VERSION)-1.rockspec
	cd build/dist && zip -q ../ssfx-$(VERSION)-1.src.rock ssfx-$(VERSION)-1.rockspec $(ARCHIVE)
	@echo "wrote build/ssfx-$(VERSION)-1.src.rock, and its rockspec and archive in build/dist"

clean:
	rm -rf build

-include $(CORE_OBJECTS:.o=.d) $(SDL_OBJECTS:.o=.d)
-include $(wildcard lua/*/*.mk spec/*.mk spec/*/*.mk docs/*/*.mk)
