/** A pipeline as its YAML file describes it, read and checked before anything runs. */
package io.tenon.compiler.model;
