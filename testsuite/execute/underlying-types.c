// options: -std=gnu23
typedef unsigned char byte;
enum named : byte { A = 255 };
enum qualified : const unsigned short { B = 65535 };
enum of_value : typeof(1L) { C = 1L << 40 };
enum of_type : volatile typeof_unqual(const byte) { D };

int main(void) {
  return !(sizeof A == 1 && sizeof B == 2 && B > 0 && sizeof C == 8 && sizeof(enum of_type) == 1);
}
