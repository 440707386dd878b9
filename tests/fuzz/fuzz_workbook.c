/* Workbooks. Checksums would turn nearly every changed archive away, so the input is the text of
 * the parts, with ~ between them, and is packed here. Some are then damaged too. */
#include <zip.h>

#include "fuzz/auditing.h"

static void add_parts(zip_t *archive, const uint8_t *data, size_t size)
{
    static const char *const parts[] = {"xl/workbook.xml", "xl/_rels/workbook.xml.rels",
                                        "xl/sharedStrings.xml", "xl/a.xml", "xl/b.xml"};
    for (int i = 0; i < COUNT_OF(parts) && size > 0; i++) {
        const uint8_t *end = memchr(data, '~', size);
        size_t length = end ? (size_t)(end - data) : size;
        zip_int64_t index =
            zip_file_add(archive, parts[i], zip_source_buffer(archive, data, length, 0), 0);
        assert(index >= 0);
        zip_set_file_compression(archive, (zip_uint64_t)index, ZIP_CM_STORE, 0);
        data += length + (end != NULL);
        size -= length + (end != NULL);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0) {
        return 0;
    }
    zip_source_t *source = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_t *archive = zip_open_from_source(source, ZIP_TRUNCATE, NULL);
    zip_source_keep(source);
    add_parts(archive, data, size);
    zip_close(archive);
    size_t room = size + 4096;
    uint8_t *packed = memory_allocate(room, 1);
    zip_source_open(source);
    zip_int64_t count = zip_source_read(source, packed, room);
    zip_source_close(source);
    zip_source_free(source);
    assert(count > 0);
    if (size % 16 == 0) {
        packed[((size_t)data[size - 1] * 256 + data[size - 2]) % (size_t)count] ^= data[size - 3];
    }
    fuzz_audit(packed, (size_t)count, (AuditOptions){0});
    free(packed);
    return 0;
}
