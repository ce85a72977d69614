package dev.floret.panel;

/** A model's number, with an interval from leaving out each group of people in turn. */
public record Estimate(double value, double lower, double upper) {}
