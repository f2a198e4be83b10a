#ifndef TENURE_SRC_PORT_LINKER_WARNING_HPP_
#define TENURE_SRC_PORT_LINKER_WARNING_HPP_

/// Makes GNU ld print `text` if anything refers to the mangled name `symbol`. lld ignores it, and
/// neither loads it into the target.
#define TENURE_LINKER_WARNING(symbol, text) \
  asm(".pushsection .gnu.warning." symbol "\n.asciz \"" text "\"\n.popsection")

#endif  // TENURE_SRC_PORT_LINKER_WARNING_HPP_
