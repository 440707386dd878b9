#!/bin/sh
# Prints the C file that holds the named files, for the studio to serve.
set -eu

echo '#include "studio/assets.h"'
echo 'const Asset STUDIO_ASSETS[] = {'
for file; do
    echo "{\"${file##*/}\", (const unsigned char *)"
    od -An -v -tx1 "$file" | sed 's/ /\\x/g; s/.*/"&"/'
    echo "\"\", $(wc -c <"$file")},"
done
echo '{0}};'
