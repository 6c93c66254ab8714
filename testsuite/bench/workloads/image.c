/* Stresses loops over bytes and shorts: blending, a blur, color conversion, differences and a histogram. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 500 };

typedef struct { int width, height; uint8_t *pixels; } Image;

static volatile int side = 300;

static Image make(int width, int height, uint32_t state) {
    Image image = { width, height, malloc((size_t)width * height) };
    if (!image.pixels) exit(1);
    for (int i = 0; i < width * height; i++) image.pixels[i] = (state = state * 1664525u + 1013904223u) >> 24;
    return image;
}

static uint8_t clamp(int v) { return v < 0 ? 0 : v > 255 ? 255 : v; }

static void blend(uint8_t *to, const uint8_t *from, int n, uint8_t alpha) {
    for (int i = 0; i < n; i++) to[i] = (from[i] * alpha + to[i] * (255 - alpha) + 128) >> 8;
}

static void sharpen(Image *to, const Image *from) {
    int w = from->width;
    for (int y = 1; y < from->height - 1; y++) {
        const uint8_t *row = from->pixels + y * w;
        uint8_t *result = to->pixels + y * w;
        for (int x = 1; x < w - 1; x++) result[x] = clamp(5 * row[x] - row[x - 1] - row[x + 1] - row[x - w] - row[x + w]);
    }
}

static void gray(uint8_t *to, const uint8_t *rgb, size_t n) {
    for (size_t i = 0; i < n; i++) to[i] = (77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2]) >> 8;
}

static int difference(const Image *a, const Image *b) {
    int total = 0;
    for (int i = 0; i < a->width * a->height; i++) total += abs(a->pixels[i] - b->pixels[i]);
    return total;
}

static int median(const Image *image) {
    int counts[256] = { 0 }, level = 0;
    for (int i = 0; i < image->width * image->height; i++) counts[image->pixels[i]]++;
    for (int seen = 0; seen < image->width * image->height / 2; level++) seen += counts[level];
    return level;
}

int main(void) {
    int n = side;
    Image a = make(n, n, 1), b = make(n, n, 2), rgb = make(3 * n, n, 3);
    uint32_t sum = 0;
    for (int round = 0; round < ROUNDS; round++) {
        gray(b.pixels, rgb.pixels, (size_t)n * n);
        blend(a.pixels, b.pixels, n * n, (uint8_t)(round * 7));
        sharpen(&b, &a);
        sum = sum * 31 + difference(&a, &b) + median(&b);
    }
    printf("%08x\n", sum);
    return 0;
}
