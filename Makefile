# make demo | test | lint | bench | sanitize | fuzz | install | dist | clean. See docs/contributing.md.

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

CFLAGS ?= -g
# Without the two maths flags the kernels do not vectorise. Neither changes a result.
ALL_CFLAGS = $(CFLAGS) -std=c11 -D_DEFAULT_SOURCE -O3 -fno-trapping-math -fno-math-errno -ffp-contract=off \
  -fPIC -fno-plt -fvisibility=hidden -pthread -Wall -Wextra $(if $(WERROR),-Werror) -Isrc -isystem "$(LUA_INCDIR)" $(EXTRA_FLAGS)
SDL_CFLAGS = $(patsubst -I%,-isystem %,$(shell sdl2-config --cflags 2>/dev/null))
SDL_LIBS = $(shell sdl2-config --libs 2>/dev/null)
CORE_LIBS = -lz -lm
# lua_close unloads modules. The palette has to outlast that, and SDL keeps a pointer into its module.
LINK_MODULE = $(CC) $(LDFLAGS) $(EXTRA_FLAGS) -shared -pthread -Wl,-z,nodelete

CORE_SOURCES := $(wildcard src/core/*/*.c src/bind/*.c)
SDL_SOURCES := $(wildcard src/sdl/*.c)
CORE_OBJECTS := $(CORE_SOURCES:src/%.c=$(BUILD)/objects/%.o)
SDL_OBJECTS := $(SDL_SOURCES:src/%.c=$(BUILD)/objects/%.o)
MODULES := $(BUILD)/ssfx/core.so $(if $(filter no,$(WITH_SDL)),,$(BUILD)/ssfx/sdl_core.so)

# The build folder is laid out like an installed tree, so scripts find everything the same way in both.
LUA_FILES := $(shell cd lua && find ssfx -name "*.lua")
ART_FILES := $(shell find data/vfx -type f)
STAGED := $(LUA_FILES:%=$(BUILD)/%) $(ART_FILES:%=$(BUILD)/ssfx/%)
LUA_ENV = LUA_PATH="$(CURDIR)/$(BUILD)/?.lua;$(CURDIR)/$(BUILD)/?/init.lua;./?.lua;;" \
  LUA_CPATH="$(MORE_CPATH)$(CURDIR)/$(BUILD)/?.so;;"
RUN = env -u LUA_PATH_5_4 -u LUA_CPATH_5_4 $(LUA_ENV)
# Without the +, make does not see a nested make behind the variable, and keeps its jobs from it.
SUBMAKE = +$(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))

.PHONY: all demo bake install dist clean
.DELETE_ON_ERROR:

all: $(MODULES) $(STAGED)
	@:

# Objects are rebuilt when the flags change, as when one checkout is installed for two versions of Lua.
FLAGS_STAMP := $(BUILD)/objects/flags-$(firstword $(shell echo '$(CC) $(ALL_CFLAGS)' | cksum))
$(FLAGS_STAMP):
	@mkdir -p $(@D) && rm -f $(@D)/flags-* && touch $@

$(BUILD)/objects/%.o: src/%.c Makefile $(FLAGS_STAMP)
	@mkdir -p $(@D)
	@echo "cc $<"
	@$(CC) $(ALL_CFLAGS) $(OWN_FLAGS) -MD -MP -c $< -o $@

$(SDL_OBJECTS): OWN_FLAGS = $(or $(SDL_CFLAGS),$(error SDL2 was not found. Install its headers \
  (Debian: libsdl2-dev), or pass WITH_SDL=no to build without ssfx.sdl))
# The flags for other people's code: stb is not warning-free, and relies on wrapping shifts.
$(BUILD)/objects/core/image/stb.o: OWN_FLAGS = -w -fwrapv

$(BUILD)/ssfx/core.so: $(CORE_OBJECTS)
	@mkdir -p $(@D)
	@$(LINK_MODULE) $^ $(CORE_LIBS) -o $@

$(BUILD)/ssfx/sdl_core.so: $(SDL_OBJECTS)
	@mkdir -p $(@D)
	@$(LINK_MODULE) $^ $(SDL_LIBS) -lm -o $@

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

# LuaRocks passes COMMAND=no and installs the command itself, with a wrapper that finds its tree.
install: all
	@for file in $(STAGED:$(BUILD)/%=%); do install -Dm644 "$(BUILD)/$$file" "$(DESTDIR)$(LUADIR)/$$file" || exit; done
	install -Dm755 -t "$(DESTDIR)$(LIBDIR)/ssfx" $(MODULES)
	install -Dm644 src/ssfx.h "$(DESTDIR)$(INCDIR)/ssfx.h"
ifneq ($(COMMAND),no)
	install -d "$(DESTDIR)$(BINDIR)"
	{ echo '#!/usr/bin/env $(LUA)'; \
	  echo 'package.path = [[$(LUADIR)/?.lua;$(LUADIR)/?/init.lua;]] .. package.path'; \
	  echo 'package.cpath = [[$(LIBDIR)/?.so;]] .. package.cpath'; \
	  sed 1d lua/ssfx/cli/main.lua; } > "$(DESTDIR)$(BINDIR)/ssfx"
	chmod 755 "$(DESTDIR)$(BINDIR)/ssfx"
endif

# A source rock of the last commit. Its rockspec is the development one, with a version and an archive as its source.
dist:
	@.ci/packages rock
	rm -rf build/dist && mkdir -p build/dist
	git archive --prefix=ssfx-$(VERSION)/ -o build/dist/ssfx-$(VERSION).tar.gz HEAD
	sed -e 's/^version = .*/version = "$(VERSION)-1"/' \
	  -e 's|^source = .*|source = { url = "file://ssfx-$(VERSION).tar.gz", dir = "ssfx-$(VERSION)" }|' \
	  rockspec/ssfx-scm-1.rockspec > build/dist/ssfx-$(VERSION)-1.rockspec
	cd build/dist && zip -q ../ssfx-$(VERSION)-1.src.rock ssfx-$(VERSION)-1.rockspec ssfx-$(VERSION).tar.gz
	@echo "wrote build/ssfx-$(VERSION)-1.src.rock"

clean:
	rm -rf build

-include $(CORE_OBJECTS:.o=.d) $(SDL_OBJECTS:.o=.d)
-include $(wildcard spec/*.mk spec/*/*.mk docs/*/*.mk)
