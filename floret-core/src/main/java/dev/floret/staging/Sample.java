package dev.floret.staging;

/**
 * What a score may know of the whole data set.
 *
 * @param size the number of observations, N
 * @param lambda what is added to each count when probabilities are fitted
 * @param mostLevels the most levels of any variable
 */
public record Sample(double size, double lambda, int mostLevels) {}
