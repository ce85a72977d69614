package dev.floret.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StartUpTest {
    @TempDir
    Path folder;

    @Test
    void everyRehearsedCommandSucceeds() throws Exception {
        assertThat(Rehearsal.failures(Floret.ROOT.resolve("examples"))).isEmpty();
    }

    @Test
    void bashCompletesVerbsAndOptions() throws Exception {
        Program bash = new Program("bash", folder).assuming("bash", "-c", "type complete");
        writeCompletion();
        String offers = """
                source ./completion
                offer() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); COMP_LINE="$*"; _complete_floret 2>/dev/null; echo "${COMPREPLY[*]}"; }
                offer floret geo
                offer floret learn --search-o
                offer floret learn --search hcl
                """;
        assertThat(bash.run("-c", offers).lines()).containsExactly("geometry", "--search-order", "hclust");
    }

    @Test
    void zshCompletesVerbs() throws Exception {
        Program zsh = new Program("zsh", folder).assuming("zsh", "--version");
        writeCompletion();
        String offers = """
                ZDOTDIR=.
                source ./completion
                words=(floret geo) CURRENT=2 COMP_CWORD=1 COMP_LINE="floret geo"
                print $_comps[floret]
                compgen -F _complete_floret 2>/dev/null
                """;
        assertThat(zsh.run("-fc", offers)).contains("_bash_complete", "geometry");
    }

    private void writeCompletion() {
        Floret floret = new Floret(folder);
        floret.write("completion", floret.run("completion").succeeded());
    }
}
