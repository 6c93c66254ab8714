// options: -Wswitch --extend=ForEach.g4 --extend=Unless.g4 --extend=Datatype.g4
datatype Light { Red(); Green(); }

void g(Light light) {
  match (light) { Red() => return; } // warning: Green_tag
}

void f(int *pointer) {
  foreach (int x : pointer) // error: foreach needs an array
    unless (x)
      missing++; // error: missing
}
