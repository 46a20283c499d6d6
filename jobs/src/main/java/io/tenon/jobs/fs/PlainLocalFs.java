package io.tenon.jobs.fs;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.DelegateToFileSystem;

/** The same local file system for {@code FileContext}, through which the cache is filled. */
public final class PlainLocalFs extends DelegateToFileSystem {
  public PlainLocalFs(URI uri, Configuration configuration) throws IOException, URISyntaxException {
    super(URI.create("file:///"), new NioFileSystem(), configuration, uri.getScheme(), false);
  }

  @Override
  public int getUriDefaultPort() {
    return -1;
  }

  @Override
  public boolean isValidName(String name) {
    return true;
  }
}
