#include "shutdown.hpp"

tenure::Pointer<Device> radio;
tenure::WeakPointer<Device> last_used;
