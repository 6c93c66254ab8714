/* Stresses a state machine that is a switch in a loop: it classifies the numbers, words and comments of a text. */
#include <stdint.h>
#include <stdio.h>

enum { SIZE = 1 << 14, ROUNDS = 30000 };
enum State { START, INTEGER, FRACTION, EXPONENT, WORD, SLASH, COMMENT, STAR, STATES };

static volatile uint32_t seed = 1414;
static char text[SIZE + 32];

static void classify(const char *p, unsigned counts[STATES]) {
    enum State state = START;
    for (char c; (c = *p); p++) {
        switch (state) {
        case START:
            if (c >= '0' && c <= '9') state = INTEGER;
            else if (c >= 'a' && c <= 'z') state = WORD;
            else if (c == '/') state = SLASH;
            break;
        case INTEGER:
            if (c == '.') state = FRACTION;
            else if (c < '0' || c > '9') counts[INTEGER]++, state = START;
            break;
        case FRACTION:
            if (c == 'e') state = EXPONENT;
            else if (c < '0' || c > '9') counts[FRACTION]++, state = START;
            break;
        case EXPONENT:
            if (c != '-' && (c < '0' || c > '9')) counts[EXPONENT]++, state = START;
            break;
        case WORD:
            if (c < 'a' || c > 'z') counts[WORD]++, state = START;
            break;
        case SLASH: state = c == '*' ? COMMENT : START; break;
        case COMMENT:
            if (c == '*') state = STAR;
            break;
        default:
            if (c == '/') counts[COMMENT]++, state = START;
            else if (c != '*') state = COMMENT;
        }
    }
}

int main(void) {
    static const char *const pieces[] = { "12345 ", "3.14159 ", "6.02e-23 ", "alphabet ", "x ", "/* a remark */", "/ " };
    unsigned counts[STATES] = { 0 };
    uint32_t state = seed, sum = 0;
    for (char *out = text; out < text + SIZE;) out += sprintf(out, "%s", pieces[((state = state * 1664525u + 1013904223u) >> 16) % 7]);
    for (int round = 0; round < ROUNDS; round++) classify(text + round % 7, counts);
    for (int i = 0; i < STATES; i++) sum = sum * 31 + counts[i];
    printf("%08x\n", sum);
    return 0;
}
