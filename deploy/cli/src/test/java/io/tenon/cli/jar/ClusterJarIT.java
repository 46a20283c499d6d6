package io.tenon.cli.jar;

import java.io.IOException;

class ClusterJarIT extends PackagedJarContract {
  @Override
  PackagedJar jar() throws IOException {
    return PackagedJar.current(folder);
  }
}
