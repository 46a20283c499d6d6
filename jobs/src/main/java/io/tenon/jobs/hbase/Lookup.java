package io.tenon.jobs.hbase;

/** A key that HBase is to be asked for, and the place for the answer. */
final class Lookup {
  final byte[] key;
  final LookupCache.Entry entry;

  Lookup(byte[] key, LookupCache.Entry entry) {
    this.key = key;
    this.entry = entry;
  }
}
