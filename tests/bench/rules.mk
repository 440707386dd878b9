# Speed against the baselines, and the threads under ThreadSanitizer. See docs/performance.md.

PACKAGES_bench := python3-matplotlib python3-numpy libcairo2-dev libchipmunk-dev
PACKAGES_test-threads := clang libclang-rt-dev

# Debian's own, which is the one that sees its matplotlib.
BENCH_PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
CAIRO_CFLAGS = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags cairo))

.PHONY: bench test-threads

$(BUILD)/bench/cell_list: tests/bench/cell_list.c | $(AFTER_DEPS)
	$(call step,CC) $(CC) -O2 $< -lm -o $@

$(BUILD)/bench/chipmunk_pile: tests/bench/chipmunk_pile.c | $(AFTER_DEPS)
	$(call step,CC) $(CC) -O2 $< -lchipmunk -lm -o $@

$(BUILD)/bench/discs: tests/bench/discs.c $(BUILD)/libcarom.a
	$(call step,CC) $(COMPILE) $(call features,$<) $(CAIRO_CFLAGS) $(LDFLAGS) $< $(BUILD)/libcarom.a $(LIBRARY_LIBS) \
		$(shell $(PKG_CONFIG) --libs cairo) -o $@

tidy/tests/bench/discs.c: LIBRARY_CFLAGS += $(CAIRO_CFLAGS)
PACKAGES_lint += libcairo2-dev libchipmunk-dev

bench: $(BIN) $(BUILD)/bench/cell_list $(BUILD)/bench/chipmunk_pile $(BUILD)/bench/discs
	@$(BENCH_PYTHON) -B tests/bench/bench.py --carom $(BIN) --baselines $(BUILD)/bench \
		$(if $(REPEATS),--repeats $(REPEATS)) $(if $(CLOCK),--clock $(CLOCK)) $(ROWS)

THREADED_SUITES := frames test_outputs verify/test_threads report/test_writers

test-threads: | $(AFTER_DEPS)
	@set -e; for suites in $(THREADED_SUITES); do \
		TSAN_OPTIONS=halt_on_error=1 $(MAKE) BUILD=out/threads CC=clang \
			CFLAGS='-O1 -gline-tables-only -fsanitize=thread' ONLY=$$suites test; \
	done
