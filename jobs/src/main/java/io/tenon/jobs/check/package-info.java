/** The checks that a staged result must pass before it is published. */
package io.tenon.jobs.check;
