# The same bits from every compiler, level of optimisation and processor.

PACKAGES_test-compilers := clang
PACKAGES_test-determinism := clang gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user

VARIANTS := out/determinism
COMPILER_VARIANTS := $(patsubst %,$(VARIANTS)/%/carom,gcc-O3 gcc-O0 clang-O3 clang-O0)
KNOWN_SCENES := $(wildcard tests/answers/scenes/*.yaml)
COMPARE_BUILDS = LESSONS='$(LESSONS)' SCENES='$(KNOWN_SCENES)' bash tests/determinism/compare_builds.sh

.PHONY: test-compilers test-determinism event-streams

event-streams: $(BUILD)/tests/determinism/test_event_streams
	RECORD_EVENT_STREAMS=1 $<

# The make that this starts has the variant as its own BIN, and must link it instead of recursing.
$(filter-out $(BIN),$(COMPILER_VARIANTS)): $(VARIANTS)/%/carom: FORCE | $(AFTER_DEPS)
	@$(MAKE) BUILD=$(@D) CC=$(firstword $(subst -, ,$*)) CFLAGS=-$(lastword $(subst -, ,$*)) $@

test-compilers: $(BIN) $(VARIANTS)/clang-O3/carom
	@$(COMPARE_BUILDS) $^

test-determinism: $(COMPILER_VARIANTS) $(BUILD)/record_events $(VARIANTS)/aarch64/state_hash
	@$(COMPARE_BUILDS) $(COMPILER_VARIANTS)
	@bash tests/determinism/compare_aarch64.sh $< $(BUILD)/record_events \
		$(VARIANTS)/aarch64/state_hash $(LESSONS) $(KNOWN_SCENES)

$(BUILD)/record_events: $(BUILD)/tests/determinism/record_events.o $(BUILD)/libcarom.a
	$(call step,LINK) $(LINK) -Wl,--wrap=yaml_parser_parse $^ $(LIBRARY_LIBS) -o $@

$(VARIANTS)/aarch64/state_hash: tests/determinism/state_hash.c tests/determinism/event_stream.h \
		src/verify/verification.c \
		$(filter $(foreach part,base platform model sim problem words scenario,src/$(part)/%),$(SOURCES)) \
		| $(AFTER_DEPS)
	$(call step,CC) aarch64-linux-gnu-gcc -O3 $(WARNINGS) $(REQUIRED) -D_GNU_SOURCE -Itests -static \
		$(filter %.c,$^) -lm -o $@
