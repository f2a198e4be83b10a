// Modules come and go in any order, and each finalizes only its own objects.

#include <new>
#include <tenure/atexit.hpp>

#include "board.hpp"

TENURE_ATEXIT_POOL(5);

namespace {

class Service {
 public:
  explicit Service(const char* name) : name_(name) { board::Print("  start ", name_, "\n"); }
  ~Service() { board::Print("  stop ", name_, "\n"); }

 private:
  const char* name_;
};

void Stop(void* service) { static_cast<Service*>(service)->~Service(); }

// Any address can name a module. This one uses its own.
class Module {
 public:
  void Load(const char* driver, const char* client) {
    tenure::RegisterAtexit(Stop, new (driver_) Service(driver), this);
    tenure::RegisterAtexit(Stop, new (client_) Service(client), this);
  }
  void Unload() { tenure::Finalize(this); }

 private:
  alignas(Service) unsigned char driver_[sizeof(Service)];
  alignas(Service) unsigned char client_[sizeof(Service)];
};

Module network;
Module storage;

}  // namespace

int main() {
  board::Print("load both\n");
  network.Load("radio", "telemetry");
  storage.Load("flash", "log");

  board::Print("swap the older one, reusing its entries\n");
  network.Unload();
  network.Load("ethernet", "updater");

  board::Print("shut down\n");
  tenure::Finalize();
}
