package dev.floret.support;

/** The log of the gamma function, several times faster than a general library's, since searches spend their time in it. */
public final class Gamma {
    private static final double HALF_LOG_TWO_PI = Math.log(2 * Math.PI) / 2;
    private static final double STIRLING_FROM = 12;

    private Gamma() {}

    /** ln Γ(x) for x above 0, to about 1e-14: Stirling's series, after stepping a small x up to where that is good. */
    public static double log(double x) {
        double shifted = x;
        double steps = 1;
        for (; shifted < STIRLING_FROM; shifted++) {
            steps *= shifted;
        }
        double inverse = 1 / shifted;
        double z = inverse * inverse;
        double series = 1.0 / 12 - z * (1.0 / 360 - z * (1.0 / 1260 - z * (1.0 / 1680 - z * (1.0 / 1188))));
        double stirling = (shifted - 0.5) * Math.log(shifted) - shifted + HALF_LOG_TWO_PI + series * inverse;
        return x < STIRLING_FROM ? stirling - Math.log(steps) : stirling;
    }
}
