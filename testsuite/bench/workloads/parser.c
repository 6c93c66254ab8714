/* Stresses a lexer and a recursive-descent parser: character classes, a token struct, and many small calls. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIZE = 1 << 20, ROUNDS = 90 };

typedef enum { END, NUMBER, STRING, WORD, OPEN, CLOSE, BEGIN, FINISH, COMMA, COLON } Kind;
typedef struct { Kind kind; const char *start; int length; long value; } Token;
typedef struct { const char *at; int line, depth; Token token; uint32_t hash; } Parser;

static volatile uint32_t seed = 2718;
static uint32_t state;
static char text[SIZE + 4096], *out;

static uint32_t rnd(uint32_t n) { state = state * 1664525u + 1013904223u; return (state >> 10) % n; }
static int is_digit(char c) { return c >= '0' && c <= '9'; }
static int is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
static int is_space(char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r'; }

static void fail(const Parser *p, const char *what) {
    printf("line %d: expected %s\n", p->line, what);
    exit(1);
}

static Token scan(Parser *p) {
    for (; is_space(*p->at); p->at++) p->line += *p->at == '\n';
    Token t = { END, p->at, 0, 0 };
    switch (*p->at) {
    case 0: return t;
    case '[': t.kind = OPEN; p->at++; break;
    case ']': t.kind = CLOSE; p->at++; break;
    case '{': t.kind = BEGIN; p->at++; break;
    case '}': t.kind = FINISH; p->at++; break;
    case ',': t.kind = COMMA; p->at++; break;
    case ':': t.kind = COLON; p->at++; break;
    case '"':
        for (t.kind = STRING; *++p->at != '"';)
            if (*p->at == '\\') p->at++;
        p->at++;
        break;
    default:
        if (is_digit(*p->at))
            for (t.kind = NUMBER; is_digit(*p->at);) t.value = t.value * 10 + *p->at++ - '0';
        else
            for (t.kind = WORD; is_letter(*p->at);) p->at++;
    }
    t.length = (int)(p->at - t.start);
    return t;
}

static int accept(Parser *p, Kind kind) {
    if (p->token.kind != kind) return 0;
    p->hash = p->hash * 33 + (uint32_t)(p->token.value + p->token.length + p->depth);
    p->token = scan(p);
    return 1;
}

static void expect(Parser *p, Kind kind, const char *what) { if (!accept(p, kind)) fail(p, what); }

static void value(Parser *p) {
    p->depth++;
    if (accept(p, OPEN)) {
        do value(p); while (accept(p, COMMA));
        expect(p, CLOSE, "]");
    } else if (accept(p, BEGIN)) {
        do { expect(p, STRING, "a key"); expect(p, COLON, ":"); value(p); } while (accept(p, COMMA));
        expect(p, FINISH, "}");
    } else if (p->token.kind == WORD) {
        p->hash += p->token.length == 4 && memcmp(p->token.start, "true", 4) == 0;
        accept(p, WORD);
    } else if (!accept(p, NUMBER)) {
        expect(p, STRING, "a value");
    }
    p->depth--;
}

static void invent(int depth) {
    int kind = rnd(depth < 4 ? 5 : 3);
    if (kind == 0) out += sprintf(out, "%u", rnd(100000));
    if (kind == 1) out += sprintf(out, "\"%s\"", "a \\\"longer\\\" piece of text" + rnd(3) * 8);
    if (kind == 2) out += sprintf(out, "%s", rnd(2) ? "true" : "null");
    if (kind < 3) return;
    *out++ = kind == 3 ? '[' : '{';
    for (int n = rnd(5); n >= 0; n--) {
        if (kind == 4) out += sprintf(out, "\n%*s\"key%d\": ", depth * 2, "", n);
        invent(depth + 1);
        *out++ = n ? ',' : kind == 3 ? ']' : '}';
    }
}

int main(void) {
    state = seed;
    for (out = text; out < text + SIZE - 30000; *out++ = '\n') invent(0);
    uint32_t sum = 0;
    for (int round = 0; round < ROUNDS; round++) {
        Parser p = { .at = text, .line = 1, .hash = sum };
        for (p.token = scan(&p); p.token.kind != END;) value(&p);
        sum = p.hash + p.line;
    }
    printf("%08x\n", sum);
    return 0;
}
