// The part of QEMU's plugin interface that the meter uses. Debian 12 ships no header for it.

#ifndef TENURE_BENCH_METER_QEMU_PLUGIN_HPP_
#define TENURE_BENCH_METER_QEMU_PLUGIN_HPP_

#include <cstddef>
#include <cstdint>

namespace qemu {
using PluginId = std::uint64_t;
struct Block;  // Instructions that QEMU translates together: only the last can branch.
struct Instruction;
inline constexpr int kUsesNoRegisters = 0;
}  // namespace qemu

extern "C" {
void qemu_plugin_register_vcpu_tb_trans_cb(qemu::PluginId id,
                                           void (*translated)(qemu::PluginId, qemu::Block*));
void qemu_plugin_register_vcpu_tb_exec_cb(qemu::Block* block, void (*entered)(unsigned, void*),
                                          int flags, void* context);
void qemu_plugin_register_atexit_cb(qemu::PluginId id, void (*exiting)(qemu::PluginId, void*),
                                    void* context);
std::size_t qemu_plugin_tb_n_insns(const qemu::Block* block);
qemu::Instruction* qemu_plugin_tb_get_insn(const qemu::Block* block, std::size_t index);
std::uint64_t qemu_plugin_insn_vaddr(const qemu::Instruction* instruction);
void* qemu_plugin_insn_haddr(const qemu::Instruction* instruction);
std::size_t qemu_plugin_insn_size(const qemu::Instruction* instruction);
}

#endif  // TENURE_BENCH_METER_QEMU_PLUGIN_HPP_
