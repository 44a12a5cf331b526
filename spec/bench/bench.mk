# The benchmarks. Part of the Makefile.

.PHONY: bench

# make bench BENCH="lookups boot" runs a part.
bench:
	@.ci/packages bench
	@$(SUBMAKE) all LUA_VERSION=5.1
	@$(SUBMAKE) all
	@$(RUN) xvfb-run -a -s "-screen 0 1280x720x24" $(LUA) spec/bench/run.lua $(BENCH)
