# Windows, under wine: Lua 5.4 with ssfx.sdl and the command, and LuaJIT with the bundle. Part of the Makefile.

.PHONY: windows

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
	@$(MAKE) -s -C $(SOURCES)/luajit/src MAKEOVERRIDES= HOST_CC=gcc CROSS=$(MINGW)- TARGET_SYS=Windows CCDEBUG= > /dev/null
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

WINDOWS_LUA54 = $(call cross,windows-x64) BUILD=$(WINDOWS)/lua5.4 LUA_VERSION=5.4 LUA_INCDIR=$(SOURCES)/lua5.4/src \
  LUA_LIBS=$(LUA54_DLL) SDL_CFLAGS="-isystem $(WINDOWS)/include/SDL2" SDL_LIBS=$(SDL_DLL)
WINDOWS_LUAJIT = $(call cross,windows-x64) LUA_LIBS=$(LUAJIT_DLL) WITH_SDL=no

# ssfx for Lua 5.4 on Windows, in build/windows/lua5.4.
windows: bundle
	@.ci/packages wine
	@$(SUBMAKE) $(LUA54_DLL) $(LUAJIT_DLL) $(SDL_DLL) $(SPEC_SOURCES)
	@$(SUBMAKE) $(WINDOWS_LUAJIT) spec-libraries build/cross/windows-x64/libz.a build/cross/windows-x64/probe.dll
	@$(SUBMAKE) $(WINDOWS_LUA54) all spec-libraries $(WINDOWS)/lua5.4/probe.dll

# Without the first two overrides, wine would offer to download Mono and Gecko; without the last, it would make menus.
WINE = env WINEPREFIX=$(CURDIR)/$(WINDOWS)/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=;winemenubuilder.exe=' \
  LC_ALL=C.UTF-8 wine
WINE_LUA54 = LUA_PATH="$(CURDIR)/$(WINDOWS)/lua5.4/?.lua;$(CURDIR)/$(WINDOWS)/lua5.4/?/init.lua;$(DEBIAN_LUA)" \
  LUA_CPATH="Z:$(CURDIR)/$(WINDOWS)/lua5.4/?.dll" $(WINE) $(CURDIR)/$(WINDOWS)/bin/lua.exe
WINE_LUAJIT = $(BUNDLE_PATHS) LUA_CPATH="Z:$(CURDIR)/build/cross/windows-x64/?.dll" $(WINE) $(CURDIR)/$(WINDOWS)/bin/luajit.exe
fresh_scratch = rm -rf $(WINDOWS)/scratch && mkdir $(WINDOWS)/scratch && SSFX_SCRATCH=Z:$(CURDIR)/$(WINDOWS)/scratch

test-windows: windows
	@.ci/packages test
	+@xvfb-run -a $(MAKE) --no-print-directory under-wine; status=$$?; \
	  WINEPREFIX=$(CURDIR)/$(WINDOWS)/wine wineserver -w; exit $$status

.PHONY: under-wine
under-wine: export SSFX_WINE_LUA54 = $(WINE_LUA54)
under-wine: export SSFX_WINE_LUAJIT = $(WINE_LUAJIT)
under-wine:
	@$(fresh_scratch) SSFX_LACKS=allocator,shell $(WINE_LUA54) $(BUSTED) --exclude-tags=sized $(or $(SPECS),$(PORTABLE_SPECS))
	@$(fresh_scratch) SSFX_LACKS=allocator,shell,sdl $(WINE_LUAJIT) $(BUSTED) --exclude-tags=lua54,sized \
	  $(or $(SPECS),$(PORTABLE_SPECS))
	@$(call platform_spec,windows)
