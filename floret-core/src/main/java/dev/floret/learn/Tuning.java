package dev.floret.learn;

import static java.util.Objects.requireNonNullElse;

import dev.floret.model.Settings;
import dev.floret.staging.Distance;
import dev.floret.staging.Linkage;
import dev.floret.staging.StandardDistance;
import org.jspecify.annotations.Nullable;

/**
 * Settings for a search that is chosen by {@linkplain Search#named(String, Tuning) name}. A search ignores those
 * that it does not take, and null stands for its default.
 *
 * @param distance for bj (Kullback-Leibler) and hclust (total variation)
 * @param threshold for bj (0.1)
 * @param linkage for hclust (complete)
 * @param clusters for hclust and kmeans (the number that scores best)
 * @param restarts for kmeans (10)
 */
public record Tuning(
        @Nullable Distance distance,
        @Nullable Double threshold,
        @Nullable Linkage linkage,
        @Nullable Clusters clusters,
        @Nullable Integer restarts) {
    static final Tuning NONE = new Tuning(null, null, null, null, null);

    static Tuning read(Settings step) {
        return new Tuning(
                step.find("distance").map(StandardDistance::named).orElse(null),
                step.find("threshold").map(Double::valueOf).orElse(null),
                step.find("linkage").map(Linkage::named).orElse(null),
                Clusters.read(step),
                step.find("restarts").map(Integer::valueOf).orElse(null));
    }

    /** @param name one of {@link Search#NAMES} */
    Search search(String name) {
        return switch (name) {
            case "auto" -> Search.auto();
            case "optimal" -> Search.optimal();
            case "bn" -> Search.network();
            case "bhc" -> Search.backwardMerging();
            case "fbhc" -> Search.firstMerging();
            case "bhcr" -> Search.randomMerging();
            case "hc" -> Search.hillClimbing();
            case "bj" ->
                Search.closestMerging(
                        requireNonNullElse(distance, StandardDistance.KULLBACK), requireNonNullElse(threshold, 0.1));
            case "hclust" ->
                Search.hierarchicalClustering(
                        requireNonNullElse(distance, StandardDistance.TOTVAR),
                        requireNonNullElse(linkage, Linkage.COMPLETE),
                        requireNonNullElse(clusters, Clusters.best()));
            case "kmeans" ->
                Search.kMeans(requireNonNullElse(clusters, Clusters.best()), requireNonNullElse(restarts, 10));
            case "csbhc" -> Search.contextMerging();
            case "simplebhc" -> Search.simpleMerging();
            case "ahc" -> Search.ahc();
            default -> Search.none();
        };
    }
}
