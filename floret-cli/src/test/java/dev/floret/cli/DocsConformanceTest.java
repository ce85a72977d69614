package dev.floret.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs whole the pages whose examples read ../shared, such as the tutorial with its PhDArticles half. */
@EnabledIf(Shared.IS_PRESENT)
class DocsConformanceTest {
    static List<String> pages() throws IOException {
        List<String> pages = new ArrayList<>();
        for (String page : DocsTest.pages().toList()) {
            if (Files.readString(Floret.ROOT.resolve(page)).contains("../shared")) {
                pages.add(page);
            }
        }
        return pages;
    }

    @ParameterizedTest
    @MethodSource("pages")
    void examplesRun(String page, @TempDir Path folder) throws Exception {
        DocsTest.run(page, folder, true);
    }
}
