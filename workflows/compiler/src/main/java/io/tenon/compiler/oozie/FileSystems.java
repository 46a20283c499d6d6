package io.tenon.compiler.oozie;

import io.tenon.compiler.model.Pipeline;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the file systems that a pipeline reaches beside the cluster's default one. */
final class FileSystems {
  private static final Pattern ROOT =
      Pattern.compile("(?i)(hdfs|s?webhdfs|viewfs|ofs|o3fs)://[\\w.:-]+(?=/|$)");

  private FileSystems() {}

  /** Those for which Oozie must fetch a token under Kerberos, since a launcher has no ticket. */
  static Set<String> withTokens(Pipeline pipeline, Site site) {
    Stream<String> inputs =
        Stream.concat(Stream.of(pipeline), pipeline.used().stream())
            .flatMap(each -> each.fileInputs().stream())
            .flatMap(
                input ->
                    Stream.concat(Stream.of(input.path()), Stream.ofNullable(input.readyFlag())))
            .map(path -> path.show(site.warehouse()));
    return Stream.concat(inputs, Stream.of(site.warehouse(), site.application()))
        .map(ROOT::matcher)
        .filter(Matcher::lookingAt)
        .map(Matcher::group)
        .filter(root -> !root.equals(site.nameNode()))
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
