# Installing, the man page, completion and the source tarball.

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*CAROM_VERSION "\(.*\)"/\1/p' src/base/version.h)
SCHEMA := docs/scenario.schema.json
MANUAL := $(wildcard docs/*.md docs/*.png docs/*.gif) $(SCHEMA)
SHIPPED := Makefile README.md src configs docs tests .ci .clang-format .clang-tidy .gitignore

# Quoted, since a prefix may hold spaces.
ROOT = "$(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))"

.PHONY: install uninstall dist schema

all: $(BUILD)/carom.1 $(BUILD)/carom.bash

$(BUILD)/describe: $(BUILD)/src/packaging/main.o $(BUILD)/libcarom.a
	$(call step,LINK) $(LINK) $^ $(LIBRARY_LIBS) -o $@

$(BUILD)/carom.1: $(BUILD)/describe
	$(call step,GEN) $< man > $@

$(BUILD)/carom.bash: $(BUILD)/describe
	$(call step,GEN) $< bash > $@

schema: $(BIN)
	$(BIN) schema > $(BUILD)/schema.json && cp $(BUILD)/schema.json $(SCHEMA)

install: all
	install -D -m 755 $(BIN) $(ROOT)/bin/carom
	install -D -m 644 $(BUILD)/carom.1 $(ROOT)/share/man/man1/carom.1
	install -D -m 644 $(BUILD)/carom.bash $(ROOT)/share/bash-completion/completions/carom
	install -D -m 644 -t $(ROOT)/share/carom $(SCHEMA)
	install -D -m 644 -t $(ROOT)/share/doc/carom README.md
	install -D -m 644 -t $(ROOT)/share/doc/carom/docs $(MANUAL)
	install -D -m 644 -t $(ROOT)/share/doc/carom/docs/lessons docs/lessons/*.png

uninstall:
	rm -f $(ROOT)/bin/carom $(ROOT)/share/man/man1/carom.1 \
		$(ROOT)/share/bash-completion/completions/carom
	rm -rf $(ROOT)/share/carom $(ROOT)/share/doc/carom

dist:
	@mkdir -p out
	tar --create --gzip --file out/carom-$(VERSION).tar.gz --transform 's,^,carom-$(VERSION)/,' \
		--sort=name --owner=0 --group=0 --numeric-owner --exclude=__pycache__ --exclude='*~' $(SHIPPED)

include src/packaging/pictures.mk
