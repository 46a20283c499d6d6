package io.tenon.jobs.table;

/** How a job made its rows meet, and why. */
public record Strategy(String name, String reason) {}
