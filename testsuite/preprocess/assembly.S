# options: -E -P
#define COUNT 4
#define LABEL(name) .L ## name:
# a comment's apostrophe
LABEL(top) mov $COUNT, %eax
#if 0
# check: .Ltop: mov $4, %eax
#endif
