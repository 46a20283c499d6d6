/** The two ways in which a command fails: a wrong call and a failed run. */
package io.tenon.jobs.error;
