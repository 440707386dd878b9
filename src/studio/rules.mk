# The studio's page is built into the program, with the system's copy of CodeMirror 5.

PACKAGES += libjs-codemirror
PACKAGES_lint += eslint node-typescript

CODEMIRROR ?= /usr/share/javascript/codemirror
EDITOR_FILES := $(addprefix $(CODEMIRROR)/,lib/codemirror.js lib/codemirror.css mode/yaml/yaml.js \
	addon/hint/show-hint.js addon/hint/show-hint.css addon/comment/comment.js)
PAGE_FILES := $(wildcard $(addprefix src/studio/page/*.,html css js svg))
ASSETS := $(PAGE_FILES) $(wildcard docs/lessons/*.png) $(BUILD)/lesson-order.txt

.PHONY: lint-page

# The gallery follows the manual's order.
$(BUILD)/lesson-order.txt: docs/lessons.md
	$(call step,GEN) sed -n 's,.*(lessons/\(.*\)\.png).*,\1,p' $< > $@

$(BUILD)/asset_list: FORCE
	$(call record,$(ASSETS) $(EDITOR_FILES))

$(BUILD)/studio_assets.c: src/studio/embed.sh $(ASSETS) $(wildcard $(EDITOR_FILES)) \
		$(BUILD)/asset_list | $(AFTER_DEPS)
	@ls $(EDITOR_FILES) > /dev/null || \
		{ echo 'CodeMirror 5 is missing; run: make deps, or name its folder in CODEMIRROR' >&2; exit 1; }
	$(call step,GEN) sh $< $(ASSETS) $(EDITOR_FILES) > $@

$(BUILD)/studio_assets.o: $(BUILD)/studio_assets.c $(BUILD)/flags
	$(call step,CC) $(COMPILE) -Wno-overlength-strings -c $< -o $@

OBJECTS += $(BUILD)/studio_assets.o
$(BUILD)/libcarom.a: $(BUILD)/studio_assets.o

lint: lint-page

# NODE_PATH lets a Node.js that is not Debian's find the modules of Debian's eslint.
lint-page: | $(AFTER_DEPS)
	@NODE_PATH=/usr/share/nodejs:/usr/lib/nodejs eslint --format unix --max-warnings 0 src/studio/page
	@tsc --project src/studio/page
