/* Stresses dynamic programming and graphs: edit distance, a knapsack, shortest paths, and long multiplication. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { LENGTH = 2000, CAPACITY = 20000, NODES = 20000, DEGREE = 6, LIMBS = 400, ROUNDS = 14 };

typedef struct { int to, weight; } Edge;
typedef struct { int distance, node; } Entry;

static volatile uint32_t seed = 161803;
static uint32_t state;
static Edge edges[NODES][DEGREE];
static Entry heap[NODES * DEGREE];
static int heap_size;

static uint32_t rnd(uint32_t n) { state = state * 1664525u + 1013904223u; return (state >> 8) % n; }
static int least(int a, int b) { return a < b ? a : b; }

static int edit_distance(const char *a, const char *b, int n) {
    static int row[LENGTH + 1];
    for (int j = 0; j <= n; j++) row[j] = j;
    for (int i = 1; i <= n; i++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= n; j++) {
            int above = row[j];
            row[j] = least(least(above, row[j - 1]) + 1, diagonal + (a[i - 1] != b[j - 1]));
            diagonal = above;
        }
    }
    return row[n];
}

static int knapsack(int items) {
    static int best[CAPACITY + 1];
    memset(best, 0, sizeof best);
    while (items--) {
        int weight = 50 + rnd(400), value = rnd(1000);
        for (int room = CAPACITY; room >= weight; room--)
            if (best[room - weight] + value > best[room]) best[room] = best[room - weight] + value;
    }
    return best[CAPACITY];
}

static void push(Entry entry) {
    int i = heap_size++;
    for (; i > 0 && heap[(i - 1) / 2].distance > entry.distance; i = (i - 1) / 2) heap[i] = heap[(i - 1) / 2];
    heap[i] = entry;
}

static Entry pop(void) {
    Entry top = heap[0], last = heap[--heap_size];
    int i = 0;
    for (int child; (child = 2 * i + 1) < heap_size; i = child) {
        if (child + 1 < heap_size && heap[child + 1].distance < heap[child].distance) child++;
        if (last.distance <= heap[child].distance) break;
        heap[i] = heap[child];
    }
    heap[i] = last;
    return top;
}

static int farthest(int start) {
    static int distance[NODES];
    int most = 0;
    for (int i = 0; i < NODES; i++) distance[i] = INT32_MAX;
    for (push((Entry){ distance[start] = 0, start }); heap_size;) {
        Entry at = pop();
        if (at.distance > distance[at.node]) continue;
        most = at.distance;
        for (const Edge *e = edges[at.node]; e < edges[at.node] + DEGREE; e++)
            if (at.distance + e->weight < distance[e->to]) push((Entry){ distance[e->to] = at.distance + e->weight, e->to });
    }
    return most;
}

static void square(uint32_t *number) {
    uint32_t product[2 * LIMBS] = { 0 };
    for (int i = 0; i < LIMBS; i++) {
        uint64_t carry = 0;
        for (int j = 0; j < LIMBS; j++, carry >>= 32) product[i + j] = (uint32_t)(carry += (uint64_t)number[i] * number[j] + product[i + j]);
        product[i + LIMBS] = (uint32_t)carry;
    }
    memcpy(number, product + LIMBS / 2, sizeof product / 2);
}

int main(void) {
    static char a[LENGTH], b[LENGTH];
    static uint32_t number[LIMBS];
    uint32_t sum = state = seed;
    for (int i = 0; i < NODES * DEGREE; i++) edges[i / DEGREE][i % DEGREE].to = rnd(NODES), edges[i / DEGREE][i % DEGREE].weight = rnd(99);
    for (int i = 0; i < LIMBS; i++) number[i] = rnd(1 << 24) * 251;
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < LENGTH; i++) a[i] = 'a' + rnd(4), b[i] = 'a' + rnd(4);
        sum = sum * 31 + edit_distance(a, b, LENGTH - round);
        sum = sum * 31 + knapsack(400) + farthest(round) + farthest(round + ROUNDS);
        for (int i = 0; i < 50; i++) square(number);
    }
    printf("%08x\n", sum + number[7]);
    return 0;
}
