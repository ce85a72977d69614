/** Pictures and reports. */
@SuppressWarnings("requires-automatic")
module dev.floret.draw {
    requires transitive dev.floret.io;
    requires com.samskivert.jmustache;
    requires java.desktop;
    requires org.apache.commons.logging; // For PDFBox, which as an automatic module cannot ask for it.
    requires org.apache.fontbox;
    requires org.apache.pdfbox;
    requires org.apache.pdfbox.io;

    exports dev.floret.draw;
    exports dev.floret.report;

    // The page's templates read these packages' records.
    opens dev.floret.draw.paint to
            com.samskivert.jmustache;
    opens dev.floret.report to
            com.samskivert.jmustache;
    opens dev.floret.report.live to
            com.samskivert.jmustache;
    opens dev.floret.report.page to
            com.samskivert.jmustache;
    opens dev.floret.report.section to
            com.samskivert.jmustache;
}
