#include "endless-include.c" // error: #include nested more than 200 deep
