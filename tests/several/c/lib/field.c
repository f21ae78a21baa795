#include <assert.h>
#include <stdio.h>

#include "field.h"

static int reads;

void read_field(struct Field *field) {
    assert(reads++ == 0);
    scanf("%d %d %*d", &field->width, &field->height);
    for (int y = 0; y < field->height; y++) scanf("%128s", field->rows[y]);
}
