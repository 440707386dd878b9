# `make lesson-pictures` draws the small pictures of docs/lessons.md, and the README's clip, again.

# The moment that best shows a lesson, where that is not its first collision.
MOMENT_detect := --at 3
MOMENT_componentwise := --at 3
MOMENT_box := --at 3
MOMENT_gravity := --at 3
MOMENT_pool-break := --at 0.6
MOMENT_gas := --at 2
MOMENT_brownian := --at 5
MOMENT_galton := --at 8
MOMENT_pile := --at 1.3
MOMENT_hanging-cradle := --at 0.45
MOMENT_ballistic-pendulum := --at 0.45

PICTURED := $(notdir $(basename $(wildcard configs/*.yaml)))
PICTURE_SETTINGS := 'video.show=[velocity]' video.graphs=none video.captions=none video.quiz=none \
	'video.hide=[title,clock,restitution,gravity,speed,panel]'

.PHONY: lesson-pictures $(PICTURED:%=picture/%)

lesson-pictures: $(PICTURED:%=picture/%) $(BIN)
	$(BIN) render configs/ballistic-pendulum.yaml --size 640x360 --fps 12.5 --quiet \
		--set video.pause=3 --out out/pictures -o out/pictures/clip.gif
	cp out/pictures/clip.gif docs/ballistic-pendulum.gif

# A small palette keeps each to a few kilobytes.
$(PICTURED:%=picture/%): picture/%: $(BIN)
	@mkdir -p out/pictures docs/lessons
	@$(BIN) still configs/$*.yaml $(or $(MOMENT_$*),--collision 1) --size 256x144 --quiet \
		$(addprefix --set ,$(PICTURE_SETTINGS)) -o out/pictures/$*.png
	@ffmpeg -v error -y -i out/pictures/$*.png -bitexact -compression_level 9 -lavfi \
		'split[a][b];[a]palettegen=24:reserve_transparent=0[p];[b][p]paletteuse=none' \
		docs/lessons/$*.png
