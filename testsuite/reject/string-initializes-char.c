void f(void) {
    char c = "a"; // error: conversion from 'char *' to 'char' without a cast in initialization
}
