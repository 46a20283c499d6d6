/**
 * Replaces an output folder all at once, whoever else is writing it and whatever dies on the way.
 */
package io.tenon.jobs.publish;
