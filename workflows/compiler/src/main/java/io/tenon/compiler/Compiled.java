package io.tenon.compiler;

import io.tenon.compiler.hive.HiveScript;
import io.tenon.compiler.hue.HueDocuments;
import io.tenon.compiler.model.Pipeline;
import io.tenon.compiler.oozie.Application;
import io.tenon.compiler.oozie.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Everything that is generated from a pipeline.
 *
 * @param files the text of each, by its path in the application's folder
 * @param warnings what will work less well than the pipeline's author may expect
 */
public record Compiled(SortedMap<String, String> files, List<String> warnings) {
  public static Compiled of(Pipeline pipeline, Site site) {
    Application application = Application.compile(pipeline, site);
    SortedMap<String, String> files = new TreeMap<>(application.files());
    List<String> warnings = new ArrayList<>(application.warnings());
    files.putAll(HueDocuments.files(application));
    files.put("tables.hql", HiveScript.tables(pipeline, site.warehouse(), warnings::add));
    return new Compiled(files, warnings);
  }
}
