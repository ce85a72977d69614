package dev.floret.staging;

/** Steps just above the arithmetic's noise. Values are rounded to them so that true ties compare equal. */
record Grid(double step, double stepsPerUnit) {
    static final Grid DISTANCES = withStep(0x1p-40);

    static Grid forScores(Sample sample) {
        double size = Math.max(1_000, sample.size());
        return withStep(64 * Math.ulp(size * Math.log(size)));
    }

    double round(double value) {
        return Math.rint(value * stepsPerUnit) * step + 0.0;
    }

    private static Grid withStep(double step) {
        return new Grid(step, 1 / step);
    }
}
