package dev.floret.staging;

/** What all the staging problems of one run share. */
public record Setting(Score score, Sample sample, long seed, Workers workers) {}
