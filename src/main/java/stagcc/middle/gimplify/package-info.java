/**
 * GENERIC in, GIMPLE out. Structured statements become blocks, expressions become three-address
 * instructions, and the types and calling conventions that GIMPLE lacks are spelled out in those
 * that it has. Start at {@link stagcc.middle.gimplify.Gimplifier}, then read {@code Expressions}.
 */
package stagcc.middle.gimplify;
