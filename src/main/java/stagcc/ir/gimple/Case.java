package stagcc.ir.gimple;

/**
 * The values {@code low} to {@code high}, signed and inclusive, lead to a switch's {@code
 * successor}.
 */
public record Case(long low, long high, int successor) {}
