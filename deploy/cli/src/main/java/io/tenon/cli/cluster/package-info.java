/** All talk with a cluster: its settings, deployment, and the commands that drive Oozie. */
package io.tenon.cli.cluster;
