# make TENURE=<a checkout of Tenure>

include ../firmware/firmware.mk

CPPFLAGS += -I"$(TENURE)/include"
TENURE_FOLDERS = $(patsubst gc,gc/*,$(COMPONENTS)) fault port/cortex_m
TENURE_SOURCES = $(foreach folder,$(TENURE_FOLDERS),"$(TENURE)"/src/$(folder)/*.cpp)

firmware: $(OBJECTS)
	$(CXX) $(CPPFLAGS) $(CXXFLAGS) $(LDFLAGS) $^ $(TENURE_SOURCES) -o $@
