/**
 * Where arguments and results travel, and how {@code va_list} finds them again. Start at {@link
 * stagcc.middle.gimplify.abi.CallingConvention}.
 */
package stagcc.middle.gimplify.abi;
