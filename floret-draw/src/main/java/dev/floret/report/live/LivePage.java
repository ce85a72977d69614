package dev.floret.report.live;

import dev.floret.report.page.Page;
import dev.floret.report.page.PageControls;
import dev.floret.report.page.Templates;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The controls around a page's sections. Each map holds HTML by the id of its section, in order.
 *
 * @param script the module that drives the page
 * @param toolbar what stays in sight at the top
 * @param panel what stands beside the sections
 * @param notice a section for what the user did not ask for and should know
 * @param state what the script must know at the start, by name
 */
public record LivePage(
        String script,
        Map<String, String> toolbar,
        Map<String, String> panel,
        String notice,
        Map<String, Object> state) {
    private static final String FOLDER = "live/";
    private static final List<String> STYLES =
            List.of("toolbar.css", "panel.css", "forms.css", "columns.css", "questions.css");
    private static final Pattern IMPORT = Pattern.compile("(?m)^import (?:\\{[^}]*} from )?\"\\./(.+)\";\\n");

    public String around(Page page) {
        StringBuilder style = new StringBuilder();
        STYLES.forEach(name -> style.append(Templates.source(FOLDER + name)));
        Map<String, String> modules = new LinkedHashMap<>();
        gather(script, modules);
        PageControls controls = new PageControls(
                Templates.render(FOLDER + "toolbar", this),
                Templates.render(FOLDER + "panel", this),
                style.toString(),
                String.join("\n", modules.values()));
        return new Page(page.title(), page.sections(), controls).html();
    }

    /** A page is one file, so its modules become one, each after those that it imports. */
    private static void gather(String name, Map<String, String> modules) {
        if (!modules.containsKey(name)) {
            String source = Templates.source(FOLDER + name);
            IMPORT.matcher(source).results().forEach(found -> gather(found.group(1), modules));
            modules.put(name, IMPORT.matcher(source).replaceAll(""));
        }
    }
}
