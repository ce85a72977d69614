package dev.floret.cli.explore;

import dev.floret.io.json.Fields;
import dev.floret.io.json.Json;
import dev.floret.report.live.Task;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Answers to a page whose revision is the hash of its sections, so that nothing need be remembered of what it has seen. */
final class Updates {
    /** Tells a page that what it is about has been replaced. */
    static final Fields OUTDATED = Fields.of("outdated", true);

    private Updates() {}

    static Fields of(Map<String, String> sections, Json request) {
        return of(sections, null, request);
    }

    static Fields of(Map<String, String> sections, @Nullable Task<?> running, Json request) {
        boolean current = request.find("seen")
                .filter(seen -> seen.number() == sections.hashCode())
                .isPresent();
        Map<String, String> news = new LinkedHashMap<>(current ? Map.of() : sections);
        if (running != null) {
            news.put("progress", running.html());
        }
        return Fields.of("sections", news, "searching", running != null, "top", sections.hashCode());
    }

    /** Whether a request comes from a page of another table or model than this one. */
    static boolean isOutdated(Json request, String edition) {
        return request.find("edition")
                .filter(named -> !named.text().equals(edition))
                .isPresent();
    }
}
