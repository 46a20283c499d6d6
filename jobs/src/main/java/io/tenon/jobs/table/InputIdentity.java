package io.tenon.jobs.table;

/**
 * Which version of an input a run read.
 *
 * @param flag the option that named it, without dashes
 * @param identity equal for two runs exactly if they read the same data; never for outside data
 */
public record InputIdentity(String flag, String path, String identity) {}
