// options: -g --extend=Unless.g4 --extend=ForEach.g4 --extend=Pipeline.g4 --extend=Datatype.g4
#include <stdio.h>
#include <stdlib.h>

typedef double length;

datatype Shape { Point(); Square(length side); Box(length width, length height); }

int main(void) {
  Shape shapes[] = {Square(3), Point(), 2 |> Box(-5 |> abs)};
#pragma GCC diagnostic ignored "-Wswitch"
  foreach (Shape shape : shapes)
    unless (shape.tag == Point_tag)
      match (shape) {
        Square(side) => "%g\n" |> printf(side * side);
        Box(width, height) => unless (width < 0) "%g\n" |> printf(__extension__ width * height);
      }
}
