package io.tenon.jobs.job;

import java.util.Map;
import java.util.function.Predicate;

/**
 * What a pipeline adds to a call.
 *
 * @param label starts the run's closing line
 * @param details kept in the manifest, and never compared
 * @param borne the differences in spite of which a published output is left as it is
 */
public record RunTerms(String label, Map<String, String> details, Predicate<Difference> borne) {}
