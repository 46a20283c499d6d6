package io.tenon.cli.jar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tenon.cli.testing.TenonProcess;
import io.tenon.cli.testing.TestSandbox;
import io.tenon.jobs.Jobs;
import io.tenon.jobs.error.RunFailedException;
import io.tenon.jobs.publish.ProtectionContract;
import io.tenon.jobs.publish.Publication;
import io.tenon.jobs.table.Table;
import io.tenon.jobs.table.WorkArea;
import java.io.IOException;
import java.nio.file.Files;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.crypto.key.KeyProvider;
import org.apache.hadoop.crypto.key.KeyProviderFactory;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.QuotaUsage;
import org.apache.hadoop.fs.StorageType;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.ErasureCodingPolicy;
import org.apache.hadoop.hdfs.protocol.HdfsConstants;
import org.apache.hadoop.io.erasurecode.ECSchema;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A table's protection on real HDFS, in a sandbox that has a key for encryption zones. */
@Tag("slow")
class HdfsProtectionIT extends ProtectionContract {
  private static final String KEY_PROVIDER = "hadoop.security.key.provider.path";
  private static final String KEY = "secret";

  @TempDir static java.nio.file.Path local;
  private static TestSandbox sandbox;
  private static Configuration cluster;
  private static DistributedFileSystem hdfs;

  private interface Work {
    void run() throws IOException;
  }

  @BeforeAll
  static void start() throws Exception {
    String keys = "jceks://file" + local.resolve("keys.jceks");
    Configuration settings = new Configuration();
    settings.set(KEY_PROVIDER, keys);
    try (KeyProvider provider = KeyProviderFactory.getProviders(settings).get(0)) {
      provider.createKey(KEY, KeyProvider.options(settings));
      provider.flush();
    }
    sandbox = new TestSandbox(local);
    java.nio.file.Path overrides =
        Files.createDirectories(sandbox.state().resolve("sandbox/overrides"));
    Files.writeString(overrides.resolve("core.properties"), KEY_PROVIDER + "=" + keys + "\n");
    sandbox.tenon().run("sandbox", "start").succeeded();
    cluster = sandbox.configuration("core", "hdfs", "yarn", "mapred");
    hdfs = (DistributedFileSystem) FileSystem.get(cluster);
    System.setProperty(
        "tenon.cluster.jar", TenonProcess.home().resolve("cluster/tenon-jobs.jar").toString());
  }

  @AfterAll
  static void stop() {
    System.clearProperty("tenon.cluster.jar");
    sandbox.close();
  }

  @Test
  void ownerQuotasAndPoliciesSurviveAJobOnYarn() throws IOException {
    desk.run("ids", "--to", 9, "--out", new Path(root, "in"));
    publish();
    // The sandbox has one data node, which no built-in policy can do with.
    ErasureCodingPolicy single = new ErasureCodingPolicy(new ECSchema("rs", 1, 1), 1 << 20);
    String coding =
        hdfs.addErasureCodingPolicies(new ErasureCodingPolicy[] {single})[0].getPolicy().getName();
    hdfs.enableErasureCodingPolicy(coding);
    hdfs.setErasureCodingPolicy(out, coding);
    hdfs.setOwner(out, "ann", null);
    hdfs.setQuota(out, 50, 10 << 20);
    hdfs.setQuotaByStorageType(out, StorageType.SSD, 1 << 20);

    desk.runner()
        .run(
            Jobs.parse(List.of("select", "--in=" + root + "/in", "--out=" + out)),
            desk.environment());

    QuotaUsage quota = hdfs.getQuotaUsage(out);
    assertThat(
            List.of(quota.getQuota(), quota.getSpaceQuota(), quota.getTypeQuota(StorageType.SSD)))
        .containsExactly(50L, 10L << 20, 1L << 20);
    assertThat(hdfs.getFileStatus(out).getOwner()).isEqualTo("ann");
    assertThat(hdfs.getErasureCodingPolicy(out).getName()).isEqualTo(coding);
    assertThat(hdfs.getErasureCodingPolicy(part()).getName()).isEqualTo(coding);
    assertThat(desk.ids(out)).hasSize(9);
  }

  @Test
  void aStoragePolicyHoldsFromTheFirstByte() throws IOException {
    publish();
    hdfs.setStoragePolicy(out, "ONE_SSD");
    try (Publication publication = Publication.begin(cluster, out, line -> {})) {
      publication.makeFolders();
      assertThat(hdfs.getStoragePolicy(publication.scratch()).getName()).isEqualTo("ONE_SSD");
    }
    publish();
    assertThat(hdfs.getStoragePolicy(part()).getName()).isEqualTo("ONE_SSD");
  }

  @Test
  void aResultBeyondTheQuotaIsNotPublished() throws IOException {
    publish();
    hdfs.setQuota(out, 50, 20_000);
    assertThatThrownBy(() -> desk.run("ids", "--to", 100_000, "--out", out))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContainingAll("quota of " + out, "20000");
    assertThat(desk.ids(out)).hasSize(4);
  }

  @Test
  void aFullStepFolderIsNamed() throws IOException {
    publish();
    hdfs.setQuota(root, 1000, 20_000);
    assertThatThrownBy(this::publish).hasMessageContainingAll("quota of " + root.toUri().getPath());
  }

  @Test
  void expiredVersionsMakeRoomAtAFullQuota() throws IOException {
    publish();
    Path expired = new Path(root, ".tenon/replaced/20240101T00Z/" + out.getName());
    for (int file = 0; file < 30; file++) {
      hdfs.createNewFile(new Path(expired, "part-" + file));
    }
    hdfs.setQuota(
        root, hdfs.getQuotaUsage(root).getFileAndDirectoryCount(), HdfsConstants.QUOTA_DONT_SET);

    publish();

    assertThat(hdfs.exists(expired)).isFalse();
  }

  @Test
  void whatAnOrdinaryUserMayNotSetIsRefused() throws Exception {
    chmod(root, 0777);
    as("ann", this::publish);
    as("ann", this::publish);
    hdfs.setQuota(out, 50, 1 << 30);
    as("ann", () -> assertRefused("may not set"));
    hdfs.setQuota(out, -1, -1);
    chgrp(out);
    as("ann", () -> assertRefused("analysts"));
  }

  @Test
  void anOrdinaryUserPublishesInAStepFolderOfAnotherGroup() throws Exception {
    chmod(root, 0777);
    as("ann", this::publish);
    chgrp(root);
    out = new Path(root, "dt=2024-06-02");
    as("ann", this::publish);
    as("ann", this::publish);
    assertThat(hdfs.getFileStatus(part()).getGroup()).isEqualTo("analysts");
  }

  @Test
  void aReaderFollowsASwapAndAStrangerSeesNothing() throws Exception {
    desk.configuration.set("fs.permissions.umask-mode", "077");
    hdfs.mkdirs(out, new FsPermission("700"));
    setfacl(out, "user:bob:r-x,default:user:bob:r-x");
    publish();
    Table begun = desk.open(out);
    publish();
    assertThatThrownBy(() -> desk.run("ids", "--reject", "--out", out))
        .isInstanceOf(RunFailedException.class);
    Path rejects = new WorkArea(out).failedRejects();

    try (Publication swap = Publication.begin(desk.configuration, out, line -> {})) {
      hdfs.rename(out, new Path(swap.scratch().getParent(), WorkArea.DISPLACED));
      as(
          "bob",
          () -> {
            assertThat(desk.ids(out)).hasSize(4);
            assertThat(desk.ids(begun)).hasSize(4);
            assertThat(desk.ids(rejects)).hasSize(4);
            assertThat(desk.state(out).running()).isPresent();
            assertThat(desk.state(out).failure()).isPresent();
          });
      as(
          "eve",
          () -> {
            assertThatThrownBy(() -> desk.ids(out)).isInstanceOf(AccessControlException.class);
            assertThatThrownBy(() -> desk.ids(rejects)).isInstanceOf(AccessControlException.class);
            assertThatThrownBy(() -> desk.state(out)).isInstanceOf(AccessControlException.class);
          });
    }
  }

  @Test
  void aTableThatWasOpenedSinceItsLastRunHasAStateForItsNewReaders() throws Exception {
    hdfs.mkdirs(out, new FsPermission("700"));
    publish();
    chmod(out, 0755);
    as("bob", () -> assertThat(desk.state(out).published()).isPresent());
  }

  @Test
  void daysInsideAnEncryptionZoneStayInIt() throws IOException {
    hdfs.createEncryptionZone(root, KEY);
    publish();
    publish();
    assertThat(hdfs.getFileStatus(part()).isEncrypted()).isTrue();
    assertThat(hdfs.getFileStatus(new WorkArea(out).lastAttempt()).isEncrypted()).isTrue();
    assertThat(desk.ids(out)).hasSize(4);
  }

  @Test
  void aZoneOfItsOwnIsRefused() throws IOException {
    hdfs.mkdirs(out);
    hdfs.createEncryptionZone(out, KEY);
    assertRefused("encryption zone");
    assertThat(hdfs.getFileStatus(out).isEncrypted()).isTrue();
  }

  @Test
  void aFolderThatAllowsSnapshotsIsRefused() throws IOException {
    publish();
    hdfs.allowSnapshot(out);
    assertRefused("snapshots");
  }

  @Override
  protected Configuration configuration() {
    return cluster;
  }

  @Override
  protected Path folder() throws IOException {
    Path folder = hdfs.makeQualified(new Path("/protection-" + UUID.randomUUID()));
    hdfs.mkdirs(folder);
    return folder;
  }

  @Override
  protected void chmod(Path path, int mode) throws IOException {
    hdfs.setPermission(path, new FsPermission((short) mode));
  }

  @Override
  protected void chgrp(Path path) throws IOException {
    hdfs.setOwner(path, null, "analysts");
  }

  @Override
  protected void setfacl(Path path, String entries) throws IOException {
    if (entries.isEmpty()) {
      hdfs.removeAcl(path);
    } else {
      hdfs.modifyAclEntries(path, AclEntry.parseAclSpec(entries, true));
    }
  }

  @Override
  protected String describe(Path path) throws IOException {
    FileStatus status = hdfs.getFileStatus(path);
    return status.getPermission()
        + " "
        + status.getGroup()
        + " "
        + hdfs.getAclStatus(path).getEntries();
  }

  private static void as(String user, Work work) throws IOException, InterruptedException {
    UserGroupInformation.createRemoteUser(user)
        .doAs(
            (PrivilegedExceptionAction<Boolean>)
                () -> {
                  work.run();
                  return true;
                });
  }
}
