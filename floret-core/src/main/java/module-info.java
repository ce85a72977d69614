/** Data sets, staged trees and chain event graphs, with their learning, queries and geometry. */
@SuppressWarnings("module") // The modules that it exports to are built later.
module dev.floret.core {
    requires transitive org.jspecify;
    requires com.carrotsearch.hppc;
    requires org.apache.commons.numbers.gamma;
    requires org.apache.commons.numbers.rootfinder;
    requires org.apache.commons.rng.api;
    requires org.apache.commons.rng.sampling;
    requires org.apache.commons.statistics.distribution;
    requires org.jgrapht.core;

    exports dev.floret.compare;
    exports dev.floret.data;
    exports dev.floret.diagnose;
    exports dev.floret.edit;
    exports dev.floret.effect;
    exports dev.floret.equivalence;
    exports dev.floret.estimate;
    exports dev.floret.evaluate;
    exports dev.floret.gaps;
    exports dev.floret.geometry;
    exports dev.floret.infer;
    exports dev.floret.learn;
    exports dev.floret.model;
    exports dev.floret.panel;
    exports dev.floret.posterior;
    exports dev.floret.remedy;
    exports dev.floret.resample;
    exports dev.floret.shape;
    exports dev.floret.staging;
    exports dev.floret.survey;
    exports dev.floret.data.check to
            dev.floret.draw,
            dev.floret.io,
            dev.floret.parquet;
    exports dev.floret.model.cells to
            dev.floret.io;
    exports dev.floret.model.tree to
            dev.floret.draw,
            dev.floret.io;
    exports dev.floret.compare.diagram to
            dev.floret.draw;
    exports dev.floret.support to
            dev.floret.draw,
            dev.floret.io,
            dev.floret.parquet;
}
