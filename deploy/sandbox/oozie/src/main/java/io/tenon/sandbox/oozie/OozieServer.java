package io.tenon.sandbox.oozie;

import io.tenon.sandbox.ServerMain;

/** The sandbox's Oozie process. */
public final class OozieServer {
  private OozieServer() {}

  public static void main(String[] arguments) {
    ServerMain.run("oozie", server -> OozieServices.start());
  }
}
