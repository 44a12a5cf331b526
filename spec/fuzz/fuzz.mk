# The fuzzers. Part of the Makefile.

.PHONY: fuzz

FUZZ_SECONDS ?= 600
FUZZ_TARGETS ?= manifest export png aseprite color
# Tracing comparisons would spend most of the time in pixel loops; words.dict has the values worth trying.
FUZZ_FLAGS = -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all -fno-sanitize-coverage=trace-cmp

$(BUILD)/fuzzer: $(wildcard spec/fuzz/*.c) $(CORE_OBJECTS)
	$(CC) $(ALL_CFLAGS) -fsanitize=fuzzer -Wl,-E $^ $(CORE_LIBS) -llua$(LUA_VERSION) -o $@

fuzz:
	@.ci/packages fuzz
	@$(SUBMAKE) all
	@$(SUBMAKE) BUILD=build/fuzz CC=clang EXTRA_FLAGS="$(FUZZ_FLAGS)" build/fuzz/fuzzer
	@$(RUN) $(LUA) spec/fuzz/seeds.lua build/fuzz/corpus
	@$(SUBMAKE) $(FUZZ_TARGETS:%=fuzz-%)

# Leaks are looked for once, at the end: with a collector, nearly every input would trigger a search.
fuzz-%:
	@$(RUN) SSFX_FUZZ_TARGET=$* setarch -R build/fuzz/fuzzer build/fuzz/corpus/$* -max_total_time=$(FUZZ_SECONDS) \
	  -detect_leaks=0 -max_len=8192 -timeout=20 -rss_limit_mb=6000 -malloc_limit_mb=6000 -dict=spec/fuzz/words.dict \
	  -artifact_prefix=build/fuzz/$*- > build/fuzz/$*.log 2>&1 || { tail -n 60 build/fuzz/$*.log; exit 1; }
	@echo "fuzz $*: $$(tail -n 1 build/fuzz/$*.log)"
