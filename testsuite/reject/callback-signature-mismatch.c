void each(int (*)(const void *));
int visit(int *);
void f(void) {
    each(visit); // error: conversion from 'int (*)(int *)' to the incompatible pointer type 'int (*)(const void *)' in argument
}
