# Part of the Makefile.

.PHONY: love-demo

love-demo: LOVE_BUILD = $(CURDIR)/build/lua5.1
love-demo:
	@.ci/packages love
	@$(SUBMAKE) all LUA_VERSION=5.1 WITH_SDL=no
	@LUA_PATH="$(LOVE_BUILD)/?.lua;$(LOVE_BUILD)/?/init.lua;;" LUA_CPATH="$(LOVE_BUILD)/?.so;;" love docs/examples/love
