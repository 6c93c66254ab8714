/**
 * What an ELF link starts from: options, scripts and files, as values that later steps only read.
 */
package stagcc.linker.elf.input;
