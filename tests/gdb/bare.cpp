// Uses neither half of Tenure.

int main() { return 0; }
