# The benchmarks. Part of the Makefile.
#   make bench BENCH="emitter fight/crowd"   runs some of the parts that spec/bench/run.lua lists, or one scene of a part
#   make bench VECTOR=256                    keeps to AVX2, and 128 to SSE2
#   make bench DRAW=real                     really draws, on DISPLAY or SDL_VIDEODRIVER if one is set: for a GPU

.PHONY: bench

bench_folder = $(if $(1),build/bench/$(1),build)
bench_make = $(SUBMAKE) all LUA_VERSION=$(2) BUILD=$(call bench_folder,$(1))/lua$(2) \
  $(if $(1),EXTRA_FLAGS=-DSSFX_WIDEST_VECTOR=$(1))
BENCH_DISPLAY = $(if $(and $(filter real,$(DRAW)),$(DISPLAY)$(SDL_VIDEODRIVER)),,xvfb-run -a -s "-screen 0 1280x720x24")
# The last release, which some rows are measured against.
BENCH_RELEASE = 9b9381c

build/bench/no_raster.so: spec/bench/no_raster.c
	@mkdir -p $(@D) && $(CC) -O2 -shared -fPIC $< -ldl -o $@

build/bench/release/Makefile:
	@mkdir -p $(@D) && git archive $(BENCH_RELEASE) | tar -x -C $(@D)

bench: BUILD = $(call bench_folder,$(VECTOR))/lua5.4
bench:
	@.ci/packages bench
	@$(SUBMAKE) -s build/bench/no_raster.so
	@$(call bench_make,$(VECTOR),5.1)
	@$(call bench_make,$(VECTOR),5.4)
ifneq ($(if $(VECTOR),,$(filter avx2%,$(or $(BENCH),avx2))),)
	@$(call bench_make,256,5.1)
	@$(call bench_make,256,5.4)
endif
ifneq ($(shell git cat-file -t $(BENCH_RELEASE) 2> /dev/null),)
	@$(SUBMAKE) -s build/bench/release/Makefile
	@$(call bench_make,$(VECTOR),5.4) -s -C build/bench/release
endif
	@$(RUN) BENCH_BUILD=$(call bench_folder,$(VECTOR)) VECTOR=$(VECTOR) DRAW=$(DRAW) $(BENCH_DISPLAY) \
	  $(LUA) spec/bench/run.lua $(BENCH)
