package dev.floret.cli;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a class's tests in each browser that is found. Downloads go to the folder. */
@ParameterizedClass
@EnumSource(Browser.Kind.class)
abstract class InEachBrowser {
    @TempDir
    static Path folder;

    static Browser browser;

    @Parameter
    Browser.Kind kind;

    @BeforeParameterizedClassInvocation
    static void start(Browser.Kind kind) throws IOException {
        browser = new Browser(kind, folder);
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        if (browser != null) {
            browser.close();
            browser = null;
        }
    }
}
