// What every other size is measured from.

int main() {}
