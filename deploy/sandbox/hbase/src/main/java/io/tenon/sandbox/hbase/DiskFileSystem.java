package io.tenon.sandbox.hbase;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * The local file system under the embedded HBase. Hadoop's default one buffers writes for its
 * checksum files and cannot sync, so a killed HBase would lose its log.
 */
public final class DiskFileSystem extends RawLocalFileSystem {
  @Override
  public String getScheme() {
    return "file";
  }

  /** Without its native library, Hadoop would run {@code chmod} for every new file. */
  @Override
  public void setPermission(Path path, FsPermission permission) throws IOException {
    String mode =
        permission.getUserAction().SYMBOL
            + permission.getGroupAction().SYMBOL
            + permission.getOtherAction().SYMBOL;
    Files.setPosixFilePermissions(pathToFile(path).toPath(), PosixFilePermissions.fromString(mode));
  }
}
