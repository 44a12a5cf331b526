# Windows, under wine: Lua 5.4 with ssfx.sdl and the command, and LuaJIT with the bundle. Part of the Makefile.

.PHONY: windows test-windows wine-server wine-lua54 wine-luajit wine-programs

WINDOWS = build/windows
LUA54_DLL = $(WINDOWS)/bin/lua54.dll
LUAJIT_DLL = $(WINDOWS)/bin/lua51.dll
SDL_DLL = $(WINDOWS)/bin/SDL2.dll

$(LUA54_DLL): | $(SOURCES)/lua5.4/debian
	@mkdir -p $(@D) && echo "cc Lua 5.4 for Windows"
	@$(MINGW)-gcc -O2 -s -DLUA_BUILD_AS_DLL -shared -o $@ \
	  $$(ls $(SOURCES)/lua5.4/src/*.c | grep -v '/luac\?\.c$$')
	@$(MINGW)-gcc -O2 -s $(SOURCES)/lua5.4/src/lua.c $@ -o $(@D)/lua.exe

$(LUAJIT_DLL): | $(SOURCES)/luajit/debian
	@mkdir -p $(@D) && echo "cc LuaJIT for Windows"
	@$(MAKE) -s -C $(SOURCES)/luajit/src MAKEOVERRIDES= HOST_CC=gcc CROSS=$(MINGW)- \
	  TARGET_SYS=Windows CCDEBUG=-w > /dev/null
	@cp $(SOURCES)/luajit/src/luajit.exe $(SOURCES)/luajit/src/lua51.dll $(@D)

# Only what ssfx uses of it, unoptimised: it is built for the checks alone.
SDL_LEFT_OUT = AUDIO JOYSTICK HAPTIC HIDAPI SENSOR POWER LOCALE VULKAN OPENGLES STATIC TEST WASAPI XINPUT
$(SDL_DLL): | $(SOURCES)/libsdl2/debian
	@mkdir -p $(@D) && echo "cc SDL2 for Windows"
	@cmake -S $(SOURCES)/libsdl2 -B $(WINDOWS)/sdl-build --log-level=ERROR -DCMAKE_SYSTEM_NAME=Windows \
	  -DCMAKE_C_COMPILER=$(MINGW)-gcc -DCMAKE_CXX_COMPILER=$(MINGW)-g++ -DCMAKE_RC_COMPILER=$(MINGW)-windres \
	  -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-w -DCMAKE_INSTALL_PREFIX=$(CURDIR)/$(WINDOWS) \
	  $(SDL_LEFT_OUT:%=-DSDL_%=OFF) > /dev/null
	@$(MAKE) -s -C $(WINDOWS)/sdl-build MAKEOVERRIDES= install > /dev/null

# LÖVE with no window or sound: its real start-up, archives and save folder, for the bundle's loader to meet.
LOVE_EXE = $(WINDOWS)/bin/love.exe
LOVE_PARTS = love common/* $(addprefix libraries/,physfs/* lz4/* lua53/*) \
  $(addprefix modules/,love/* data/* filesystem/* filesystem/physfs/* thread/threads thread/sdl/*)
LOVE_OBJECTS = $(patsubst $(SOURCES)/love/src/%,$(WINDOWS)/love/%.o,\
  $(wildcard $(LOVE_PARTS:%=$(SOURCES)/love/src/%.c) $(LOVE_PARTS:%=$(SOURCES)/love/src/%.cpp)))
LOVE_FLAGS = -w -DHAVE_CONFIG_H $(addprefix -DLOVE_ENABLE_,DATA FILESYSTEM LUA53) -I$(WINDOWS)/love/modules \
  $(addprefix -I$(SOURCES)/,love/src love/src/modules love/src/libraries zlib luajit/src) -I$(WINDOWS)/include/SDL2

$(WINDOWS)/love/config.h:
	@mkdir -p $(@D)/modules && echo "cc LÖVE for Windows"
	@echo "#include <windows.h>" > $(@D)/modules/Windows.h && touch $@

$(WINDOWS)/love/%.o: $(SOURCES)/love/src/% | $(WINDOWS)/love/config.h
	@mkdir -p $(@D) && $(MINGW)-gcc $(LOVE_FLAGS) -c $< -o $@

$(LOVE_EXE): $(LOVE_OBJECTS)
	@$(MINGW)-g++ -s -static $^ -L$(WINDOWS)/lib -lmingw32 -lSDL2main $(SDL_DLL) $(LUAJIT_DLL) \
	  build/cross/windows-x64/libz.a -o $@

WINDOWS_LUA54 = $(call cross,windows-x64) BUILD=$(WINDOWS)/lua5.4 LUA_VERSION=5.4 LUA_INCDIR=$(SOURCES)/lua5.4/src \
  LUA_LIBS=$(LUA54_DLL) SDL_CFLAGS="-isystem $(WINDOWS)/include/SDL2" SDL_LIBS=$(SDL_DLL)
WINDOWS_LUAJIT = $(call cross,windows-x64) LUA_LIBS=$(LUAJIT_DLL) WITH_SDL=no

# ssfx for Lua 5.4 on Windows, in build/windows/lua5.4.
windows: bundle
	@.ci/packages wine
	@$(SUBMAKE) -s $(LUA54_DLL) $(LUAJIT_DLL) $(SDL_DLL) $(SPEC_SOURCES) $(SOURCES)/love/debian
	@$(SUBMAKE) -s $(WINDOWS_LUAJIT) spec-libraries build/cross/windows-x64/libz.a build/cross/windows-x64/probe.dll
	@$(SUBMAKE) -s $(WINDOWS_LUA54) all spec-libraries $(WINDOWS)/lua5.4/probe.dll
	@$(SUBMAKE) -s $(LOVE_EXE)

# Without these overrides wine would offer to download Mono and Gecko, make menus, and wait for a click after a crash.
WINE_PREFIX = WINEPREFIX=$(CURDIR)/$(WINDOWS)/wine
WINE_SECONDS = 1800
WINE = $(WINE_PREFIX) WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=' \
  LC_ALL=C.UTF-8 timeout $(WINE_SECONDS) wine
WINE_LUA54 = LUA_PATH="$(call lua_path,$(WINDOWS)/lua5.4);$(DEBIAN_LUA)" \
  LUA_CPATH="Z:$(CURDIR)/$(WINDOWS)/lua5.4/?.dll" $(WINE) $(CURDIR)/$(WINDOWS)/bin/lua.exe
WINE_LUAJIT = $(BUNDLE_PATH) LUA_CPATH="Z:$(CURDIR)/build/cross/windows-x64/?.dll" $(WINE) $(WINDOWS)/bin/luajit.exe

# make test-windows WINE_PARTS=wine-luajit runs a part.
WINE_PARTS = wine-lua54 wine-luajit wine-programs
test-windows: windows
	@.ci/packages test binaries
	+@xvfb-run -a $(SIDE_BY_SIDE) $(WINE_PARTS); status=$$?; $(WINE_PREFIX) wineserver -k; exit $$status

# One server for all, or each program would start wine's services again, and wait for them to end.
wine-server:
	@mkdir -p $(WINDOWS)/wine && ($(WINE_PREFIX) wineserver -p && $(WINE) wineboot) > $(WINDOWS)/wine.log 2>&1

wine-lua54 wine-luajit: DRIVE = Z:
wine-lua54: wine-server
	@$(call specs_on,Windows with Lua 5.4,$(WINE_LUA54),allocator)

wine-luajit: wine-server
	@$(call specs_on,Windows with LuaJIT and the bundle,$(WINE_LUAJIT),allocator sdl,lua54)

wine-programs: WINE_SECONDS = 120
wine-programs: export SSFX_WINE = $(WINE)
wine-programs: export SSFX_WINE_LUA54 = $(WINE_LUA54)
wine-programs: wine-server
	@$(call platform_specs,windows)
