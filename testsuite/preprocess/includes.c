// options: -E -P -Isupport/first -isystem support/second
#define HEADER <layered.h>
#include HEADER
#include "support/once.h"
#include "support/first/../once.h"
#include "support/guarded.h"
#include "support/guarded.h"
#undef GUARDED_H
#include "support/guarded.h"
end
// check: first
// check: second 2
// check: once 0
// check: guarded 1
// check: guarded 2
// check: end
// check-not: 3
