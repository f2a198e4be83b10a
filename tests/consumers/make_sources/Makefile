# make TENURE=<a checkout of Tenure>

include ../firmware/firmware.mk

CPPFLAGS += -I"$(TENURE)/include"
TENURE_SOURCES = $(foreach folder,$(COMPONENTS) fault port/cortex_m,"$(TENURE)"/src/$(folder)/*.cpp)

firmware: $(OBJECTS)
	$(CXX) $(CPPFLAGS) $(CXXFLAGS) $(LDFLAGS) $^ $(TENURE_SOURCES) -o $@
