package dev.floret.learn.auto;

import dev.floret.support.Gamma;

/** ln Γ(a + n) - ln Γ(a) for one a. Once it proves to be asked often, it remembers the small whole counts. */
final class RisingFactorial {
    private static final int OFTEN = 16;
    private static final int MOST_REMEMBERED = 64;
    private static final double[] NONE = {};

    private final double a;
    private final double logGammaOfA;
    // 0 until needed.
    private double[] known = NONE;
    private int asked;

    RisingFactorial(double a) {
        this.a = a;
        this.logGammaOfA = Gamma.log(a);
    }

    double log(double n) {
        int whole = (int) n;
        if (whole != n || whole >= MOST_REMEMBERED) {
            return Gamma.log(a + n) - logGammaOfA;
        }
        if (whole == 0 || (whole < known.length && known[whole] != 0)) {
            return whole == 0 ? 0 : known[whole];
        }
        double log = Gamma.log(a + n) - logGammaOfA;
        known = ++asked == OFTEN ? new double[MOST_REMEMBERED] : known;
        if (whole < known.length) {
            known[whole] = log;
        }
        return log;
    }
}
