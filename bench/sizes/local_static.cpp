// A local static that is initialised at run time.

volatile int port;

int main() {
  static const int first_reading = port;
  return first_reading;
}
