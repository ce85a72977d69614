package dev.floret.support;

/**
 * ln Γ(a + n) - ln Γ(a) for one a. Once it proves to be asked often, it remembers the small whole counts. Threads may
 * share it, since at worst a value is worked out twice.
 */
public final class RisingFactorial {
    private static final int OFTEN = 16;
    private static final double[] NONE = {};

    private final double a;
    private final double logGammaOfA;
    private final int remembered;
    // 0 until needed.
    private double[] known = NONE;
    private int asked;

    /** @param remembered the counts below this may be remembered */
    public RisingFactorial(double a, int remembered) {
        this.a = a;
        this.logGammaOfA = Gamma.log(a);
        this.remembered = remembered;
    }

    public double log(double n) {
        int whole = (int) n;
        if (whole != n || whole >= remembered) {
            return Gamma.log(a + n) - logGammaOfA;
        }
        double[] table = known;
        double log = whole < table.length ? table[whole] : 0;
        if (log == 0 && whole > 0) {
            log = Gamma.log(a + n) - logGammaOfA;
            if (whole < table.length) {
                table[whole] = log;
            } else if (++asked >= OFTEN) {
                known = new double[remembered];
            }
        }
        return log;
    }
}
