int DriverCount();

// The oldest driver's destructor replaces this status, if it runs.
int main() { return 100 + DriverCount(); }
