/**
 * What a Mach-O link starts from: ld64's options, objects, archives, dynamic libraries and their
 * text stubs.
 */
package stagcc.linker.macho.input;
