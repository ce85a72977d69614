package dev.floret.cli;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** Runs the published analysis whose data is in ../shared. */
@EnabledIf(Shared.IS_PRESENT)
class DocsConformanceTest {
    @Test
    void thePublishedAnalysisOfPhdArticlesIsReproduced(@TempDir Path folder) throws Exception {
        new Examples(folder).runPage(DocsTest.PUBLISHED.resolve("phd-articles.md"));
    }
}
