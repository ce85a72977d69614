package dev.floret.report.live;

/** An option of a menu: what it sends, and what it shows. */
public record Choice(String value, String text) {}
