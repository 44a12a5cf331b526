# The benchmarks. Part of the Makefile.
#   make bench BENCH="fight emitter"   runs some of the parts that spec/bench/run.lua lists
#   make bench VECTOR=256              keeps to AVX2, and 128 to SSE2
#   make bench DRAW=real               really draws, on DISPLAY or SDL_VIDEODRIVER if one is set: for a machine with a GPU

.PHONY: bench

BENCH_BUILD = $(if $(VECTOR),build/bench/$(VECTOR),build)
BENCH_FLAGS = $(if $(VECTOR),EXTRA_FLAGS=-DSSFX_WIDEST_VECTOR=$(VECTOR))
BENCH_DISPLAY = $(if $(and $(filter real,$(DRAW)),$(DISPLAY)$(SDL_VIDEODRIVER)),,xvfb-run -a -s "-screen 0 1280x720x24")
# The last release, which some rows are measured against.
BENCH_RELEASE = 9b9381c

build/bench/no_raster.so: spec/bench/no_raster.c
	@mkdir -p $(@D) && $(CC) -O2 -shared -fPIC $< -ldl -o $@

build/bench/release/Makefile:
	@mkdir -p $(@D) && git archive $(BENCH_RELEASE) | tar -x -C $(@D)

bench: BUILD = $(BENCH_BUILD)/lua5.4
bench:
	@.ci/packages bench
	@$(SUBMAKE) all LUA_VERSION=5.1 BUILD=$(BENCH_BUILD)/lua5.1 $(BENCH_FLAGS)
	@$(SUBMAKE) all build/bench/no_raster.so BUILD=$(BUILD) $(BENCH_FLAGS)
ifneq ($(shell git cat-file -t $(BENCH_RELEASE) 2> /dev/null),)
	@$(SUBMAKE) -s build/bench/release/Makefile
	@$(SUBMAKE) -s -C build/bench/release all BUILD=$(BUILD) $(BENCH_FLAGS)
endif
	@$(RUN) BENCH_BUILD=$(BENCH_BUILD) VECTOR=$(VECTOR) DRAW=$(DRAW) $(BENCH_DISPLAY) $(LUA) spec/bench/run.lua $(BENCH)
