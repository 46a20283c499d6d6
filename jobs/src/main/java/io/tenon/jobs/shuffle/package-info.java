/** The secondary sort: how records get from mappers to reducers, grouped and in order. */
package io.tenon.jobs.shuffle;
