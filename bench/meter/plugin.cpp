// A QEMU plugin that counts an image's instructions from outside, so that measuring changes nothing
// in it. images.py passes these numbers, and reads what `Report` prints:
//
//   start, stop                  counting is on from the first address until the second
//   library, again and again     the edges of stretches of code, in order; a call into one is a
//                                pause, until it returns
//   window                       the stretch in which to find the pauses' largest share
//   profile_from, profile_to     count by address between these two instructions

#include <cstdio>
#include <deque>
#include <string>
#include <unordered_map>

#include "calls.hpp"
#include "pauses.hpp"
#include "qemu_plugin.hpp"

namespace meter {
namespace {

using Number = unsigned long long;

struct Block {
  std::vector<Number> addresses;
  Site* site;
  Site* next_site;
  Exit exit;
  bool starts, stops, in_library;
  Number profiled_runs = 0;
};

class Meter {
 public:
  Meter(std::map<std::string, Number> options, std::vector<Number> library)
      : options_(std::move(options)),
        library_(std::move(library)),
        profile_from_(options_.at("profile_from")),
        profile_to_(options_.at("profile_to")) {}

  Block& Describe(const qemu::Block* translated) {
    Block& block = blocks_.emplace_back();
    const qemu::Instruction* last = nullptr;
    for (std::size_t i = 0; i < qemu_plugin_tb_n_insns(translated); ++i) {
      last = qemu_plugin_tb_get_insn(translated, i);
      block.addresses.push_back(qemu_plugin_insn_vaddr(last));
    }
    const Number address = block.addresses.front();
    block.site = &sites_[address];
    block.next_site = &sites_[block.addresses.back() + qemu_plugin_insn_size(last)];
    block.exit = ExitOf(static_cast<const std::uint16_t*>(qemu_plugin_insn_haddr(last)));
    block.starts = address == options_.at("start");
    block.stops = address == options_.at("stop");
    const auto edges_below =
        std::upper_bound(library_.begin(), library_.end(), address) - library_.begin();
    block.in_library = edges_below % 2 != 0;
    return block;
  }

  void Enter(Block& block) {
    if (may_be_returning_) calls_.ReturnTo(*block.site);
    FollowPauses(block);
    if (block.exit == Exit::kCall) calls_.Call(*block.next_site);
    may_be_returning_ = block.exit == Exit::kPerhapsReturn;

    if (block.stops) counting_ = false;
    if (counting_) {
      if (now_ >= profile_from_ && now_ < profile_to_) ++block.profiled_runs;
      now_ += block.addresses.size();
    }
    if (block.starts) counting_ = true;
  }

  void Report() const {
    const auto longest =
        std::max_element(pauses_.begin(), pauses_.end(),
                         [](const Pause& a, const Pause& b) { return a.length() < b.length(); });
    std::printf("instructions %llu\n", now_);
    std::printf("most_paused %llu\n", Number{MostPaused(pauses_, options_.at("window"))});
    if (longest != pauses_.end()) std::printf("longest_pause_at %llu\n", Number{longest->begin});
    for (const auto& [length, count] : CountLengths(pauses_)) {
      std::printf("pauses %llu %llu\n", Number{length}, Number{count});
    }
    for (const Block& block : blocks_) {
      if (block.profiled_runs == 0) continue;
      for (const Number address : block.addresses) {
        std::printf("profile %llu %llu\n", address, block.profiled_runs);
      }
    }
  }

 private:
  void FollowPauses(const Block& block) {
    if (calls_.depth() < pause_depth_) {
      pauses_.back().end = now_;
      pause_depth_ = 0;
    }
    if (block.in_library && counting_ && pause_depth_ == 0) {
      pauses_.push_back({now_, now_});
      pause_depth_ = calls_.depth();
    }
  }

  std::map<std::string, Number> options_;
  std::vector<Number> library_;
  Number profile_from_, profile_to_;
  std::deque<Block> blocks_;
  std::unordered_map<Number, Site> sites_;
  CallStack calls_;
  bool may_be_returning_ = false;
  bool counting_ = false;
  Number now_ = 0;
  std::vector<Pause> pauses_;
  std::size_t pause_depth_ = 0;  // Of the call that began the present pause; zero if there is none.
};

Meter* meter = nullptr;  // Never destroyed: QEMU asks for the report as the process exits.

void Translated(qemu::PluginId /*id*/, qemu::Block* block) {
  qemu_plugin_register_vcpu_tb_exec_cb(
      block, [](unsigned, void* entered) { meter->Enter(*static_cast<Block*>(entered)); },
      qemu::kUsesNoRegisters, &meter->Describe(block));
}

}  // namespace
}  // namespace meter

extern "C" {

int qemu_plugin_version = 1;

int qemu_plugin_install(qemu::PluginId id, const void* /*info*/, int count, char** arguments) {
  std::map<std::string, meter::Number> options;
  std::vector<meter::Number> library;
  for (const std::string& option : std::vector<std::string>(arguments, arguments + count)) {
    const std::size_t equals = option.find('=');
    const std::string name = option.substr(0, equals);
    (name == "library" ? library.emplace_back() : options[name]) =
        std::stoull(option.substr(equals + 1));
  }
  meter::meter = new meter::Meter(std::move(options), std::move(library));
  qemu_plugin_register_vcpu_tb_trans_cb(id, meter::Translated);
  qemu_plugin_register_atexit_cb(
      id, [](qemu::PluginId, void*) { meter::meter->Report(); }, nullptr);
  return 0;
}

}  // extern "C"
