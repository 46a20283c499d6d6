package io.tenon.compiler.model;

import io.tenon.jobs.job.Input;

/** The table of another step, for the same day or for an earlier one. */
public record StepInput(String flag, Input.Form form, String step, int daysBefore)
    implements Source {}
