package io.tenon.cli.testing;

import java.nio.file.Path;
import org.apache.hadoop.fs.FileUtil;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives tests one running {@link TestSandbox}, which is stopped after the last of them. Its files,
 * and so its logs, stay in the build folder until the next run.
 */
public final class SharedSandbox implements ParameterResolver {
  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == TestSandbox.class;
  }

  @Override
  public TestSandbox resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return context
        .getRoot()
        .getStore(ExtensionContext.Namespace.GLOBAL)
        .getOrComputeIfAbsent(TestSandbox.class, type -> start(), TestSandbox.class);
  }

  private static TestSandbox start() {
    Path folder = TenonProcess.home().resolveSibling("test-sandbox");
    folder.toFile().mkdirs();
    TestSandbox sandbox = new TestSandbox(folder);
    // An interrupted build may have left it running.
    sandbox.close();
    FileUtil.fullyDeleteContents(folder.toFile());
    sandbox.tenon().run("sandbox", "start").succeeded();
    return sandbox;
  }
}
