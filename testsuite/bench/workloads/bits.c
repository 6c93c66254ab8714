/* Stresses bit tricks: queens on bit masks, the game of life on words, a table-driven CRC and Morton codes. */
#include <stdint.h>
#include <stdio.h>

enum { ROWS = 256, GENERATIONS = 60000, BYTES = 1 << 16 };

static volatile int board = 13;
static uint64_t cells[2][ROWS + 2];
static uint32_t table[256];
static uint8_t data[BYTES];

static long queens(uint32_t all, uint32_t columns, uint32_t left, uint32_t right) {
    if (columns == all) return 1;
    long count = 0;
    for (uint32_t open = all & ~(columns | left | right); open; open &= open - 1) {
        uint32_t bit = open & -open;
        count += queens(all, columns | bit, (left | bit) << 1, (right | bit) >> 1);
    }
    return count;
}

static uint64_t rotate(uint64_t x, int n) { return x << n | x >> (64 - n); }

static void live(const uint64_t *from, uint64_t *to) {
    for (int i = 1; i <= ROWS; i++) {
        uint64_t ones = 0, twos = 0, many = 0;
        uint64_t around[8] = { from[i - 1], from[i + 1], rotate(from[i], 1), rotate(from[i], 63),
            rotate(from[i - 1], 1), rotate(from[i - 1], 63), rotate(from[i + 1], 1), rotate(from[i + 1], 63) };
        for (int k = 0; k < 8; k++) {
            many |= twos & ones & around[k];
            twos ^= ones & around[k];
            ones ^= around[k];
        }
        to[i] = ~many & twos & (ones | from[i]);
    }
}

static uint32_t spread(uint32_t x) {
    x = (x | x << 8) & 0x00ff00ff;
    x = (x | x << 4) & 0x0f0f0f0f;
    x = (x | x << 2) & 0x33333333;
    return (x | x << 1) & 0x55555555;
}

int main(void) {
    uint64_t sum = queens((1u << board) - 1, 0, 0, 0), state = sum;
    for (int i = 1; i <= ROWS; i++) cells[0][i] = state = state * 6364136223846793005u + 1;
    for (int g = 0; g < GENERATIONS; g++) {
        live(cells[g & 1], cells[~g & 1]);
        sum += __builtin_popcountll(cells[0][g % ROWS]) + __builtin_ctzll(cells[1][g % ROWS] | 1ull << 63);
    }
    for (uint32_t i = 0; i < 256; i++) {
        table[i] = i;
        for (int k = 0; k < 8; k++) table[i] = table[i] & 1 ? 0xedb88320 ^ table[i] >> 1 : table[i] >> 1;
    }
    for (int round = 0; round < 300; round++) {
        uint32_t crc = ~0u;
        for (uint32_t i = 0; i < BYTES; i++) data[i] = (spread(i) | spread((uint16_t)sum) << 1) % 251;
        for (int i = 0; i < BYTES; i++) crc = table[(crc ^ data[i]) & 255] ^ crc >> 8;
        sum += crc;
    }
    printf("%016llx\n", (unsigned long long)sum);
    return 0;
}
