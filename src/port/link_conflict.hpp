#ifndef TENURE_SRC_PORT_LINK_CONFLICT_HPP_
#define TENURE_SRC_PORT_LINK_CONFLICT_HPP_

/// Defines an empty object under the mangled name `symbol`, in a section that is named `reason`. If
/// anything else in the link defines the symbol, the linker's error quotes that name.
#define TENURE_DEFINE_EXCLUSIVELY(symbol, reason)                                 \
  asm(".pushsection .rodata." reason ", \"a\"\n.global " symbol "\n.type " symbol \
      ", %object\n"                                                               \
      ".size " symbol ", 1\n" symbol ": .byte 0\n.popsection")

#endif  // TENURE_SRC_PORT_LINK_CONFLICT_HPP_
