/* Writes frames.bin with libxlsxwriter, and prints the seconds taken. Arguments: width, height, frames. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <xlsxwriter.h>

enum { COLOURS = 56 };

int main(int argc, char **argv) {
    if (argc != 4) return 2;
    int width = atoi(argv[1]), height = atoi(argv[2]), frames = atoi(argv[3]);
    size_t size = 3 * COLOURS + (size_t)width * height * frames;
    unsigned char *next = malloc(size);
    FILE *input = fopen("frames.bin", "rb");
    if (!next || !input || fread(next, 1, size, input) != size) return 1;

    struct timespec began, ended;
    clock_gettime(CLOCK_MONOTONIC, &began);
    lxw_workbook *workbook = workbook_new("peer.xlsx");
    lxw_format *formats[1 + COLOURS] = {NULL};
    for (int colour = 1; colour <= COLOURS; colour++, next += 3) {
        formats[colour] = workbook_add_format(workbook);
        format_set_bg_color(formats[colour], 0x1000000 | next[0] << 16 | next[1] << 8 | next[2]);
    }
    for (int frame = 0; frame < frames; frame++) {
        lxw_worksheet *sheet = workbook_add_worksheet(workbook, NULL);
        for (int cell = 0; cell < width * height; cell++)
            worksheet_write_blank(sheet, 1 + cell / width, 1 + cell % width, formats[*next++]);
    }
    if (workbook_close(workbook) != LXW_NO_ERROR) return 1;
    clock_gettime(CLOCK_MONOTONIC, &ended);
    printf("%f\n", ended.tv_sec - began.tv_sec + (ended.tv_nsec - began.tv_nsec) / 1e9);
    return 0;
}
