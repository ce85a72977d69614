package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class UsageTest {
    private final Floret floret = new Floret(Floret.ROOT);

    @Test
    void everyVerbListsEachOfItsOptions() {
        Main.commandLine().getSubcommands().forEach((name, verb) -> {
            String help = floret.run(name + " --help").succeeded();
            verb.getCommandSpec().options().stream()
                    .filter(option -> !option.hidden())
                    .forEach(option -> assertThat(help).as(name).contains(" " + option.longestName()));
        });
    }

    @Test
    void sharedOptionsFollowUnderHeadings() {
        assertThat(floret.run("learn --help").succeeded())
                .containsSubsequence("Options:", "--report", "The search:", "--score", "Reading the table:", "--sheet");
    }
}
