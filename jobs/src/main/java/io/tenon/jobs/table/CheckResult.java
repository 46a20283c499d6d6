package io.tenon.jobs.table;

/** The outcome of one {@code --check}. A published table's failed checks are all warnings. */
public record CheckResult(String check, boolean passed, String detail) {}
