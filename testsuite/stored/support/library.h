struct record { int count; double weight; short codes[4]; struct record *next; };
typedef int quad __attribute__((vector_size(16)));

void update(struct record *record, int *count, short *code);
long sum(int count, ...);
int dispatch(int key);
quad mix(quad a, quad b);
long double average(const float *values, int count);
unsigned __int128 square(unsigned long value);
int count_calls(void);
int foldable(int value);
