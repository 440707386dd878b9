# The tests, and the checks on the code itself. Every tests/AREA/test_*.c is one cmocka program.

PACKAGES += libcmocka-dev groff-base parallel python3-jsonschema python3-yaml
PACKAGES_lint := clang-format clang-tidy shellcheck
PACKAGES_test-sanitizers := clang libclang-rt-dev

SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/*/test_*.c))
# `make test ONLY=unit/` runs the suites whose names hold that text, and SKIP leaves them out.
holding = $(foreach suite,$2,$(if $(findstring $1,$(suite)),$(suite)))
choose = $(filter-out $(call holding,$(SKIP),$1),$(if $(ONLY),$(call holding,$(ONLY),$1),$1))
CHOSEN_TESTS := $(call choose,$(TESTS))
SANITIZE := -O1 -gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all \
	-DCHECKS_INVARIANTS=1
# The built-in font makes the lessons' goldens hold whatever fonts are installed.
GOLDEN_OPTIONS := --set video.font=blocks --fps 12 --size 720x406

CODE := $(wildcard src/*/*.[ch] src/*/*/*.[ch] tests/*/*.[ch])
SCRIPTS := .ci/run $(wildcard src/*/*.sh tests/*.sh tests/*/*.sh)
# How far the static analyzer follows the paths of one function. Its own default, 225000, takes a
# quarter of an hour on two cores.
ANALYZER_NODES ?= 25000
TIDY := $(patsubst %,tidy/%,$(filter %.c,$(CODE)))

.PHONY: test test-sanitizers goldens lint lint-format lint-scripts $(TIDY)

$(BUILD)/tests/%.o: tests/%.c $(BUILD)/flags
	$(call step,CC) $(COMPILE) $(call features,$<) -Itests -c $< -o $@

$(BUILD)/libsupport.a: $(SUPPORT)
	$(call step,AR) rm -f $@ && $(AR) qcs $@ $^

$(TESTS): %: %.o $(BUILD)/libsupport.a $(BUILD)/libcarom.a
	$(call step,LINK) $(LINK) $(filter %.o,$^) $(filter %.a,$^) $(LIBRARY_LIBS) -lcmocka -o $@

test: $(BIN) $(CHOSEN_TESTS)
	@CAROM=$(BIN) LESSONS='$(GOLDEN_OPTIONS) $(LESSONS)' \
		bash tests/run.sh $(call choose,goldens) $(CHOSEN_TESTS)

# test_makefile builds its own copy of the program, which no sanitizer would watch.
test-sanitizers: | $(AFTER_DEPS)
	@$(MAKE) BUILD=out/sanitizers CC=clang CFLAGS='$(SANITIZE)' SKIP=test_makefile test

goldens: $(BIN)
	$(BIN) golden update --dir tests/golden $(GOLDEN_OPTIONS) $(LESSONS)

lint: lint-format lint-scripts $(TIDY)

lint-format: | $(AFTER_DEPS)
	@clang-format --dry-run -Werror $(CODE)

lint-scripts: | $(AFTER_DEPS)
	@shellcheck $(SCRIPTS)

$(TIDY): tidy/%: | $(AFTER_DEPS)
	@echo '  TIDY $*'
	@clang-tidy --quiet $* -- $(REQUIRED) $(call features,$*) -Itests $(LIBRARY_CFLAGS) \
		-DCHECKS_INVARIANTS=1 -fno-caret-diagnostics \
		-Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_NODES)
