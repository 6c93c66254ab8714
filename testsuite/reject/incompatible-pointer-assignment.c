void f(long *wide, int *narrow) {
    wide = narrow; // error: conversion from 'int *' to the incompatible pointer type 'long *' in assignment
}
