package dev.floret.staging;

import dev.floret.support.Workers;

/** What all the staging problems of one run share. */
public record Setting(Score score, Sample sample, long seed, Workers workers) {}
