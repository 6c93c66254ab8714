_Static_assert(sizeof(char) == 2, "size"); // error: static assertion failed: "size"
