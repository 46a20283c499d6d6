package io.tenon.sandbox.hadoop;

import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import javassist.ClassPool;
import javassist.CtClass;
import javassist.CtMethod;

/**
 * Keeps a JVM off the network. The shuffle service and MapReduce's application masters listen on
 * every interface and have no setting for it, so the JDK's own bind is made to narrow the address.
 */
public final class LoopbackAgent {
  private static final String BINDER = "sun.nio.ch.Net";

  private LoopbackAgent() {}

  public static void premain(String options, Instrumentation jvm) throws Exception {
    CtClass binder = new ClassPool(true).get(BINDER);
    int patched = 0;
    for (CtMethod bind : binder.getDeclaredMethods("bind")) {
      CtClass[] parameters = bind.getParameterTypes();
      for (int index = 0; index < parameters.length; index++) {
        if (parameters[index].getName().equals("java.net.InetAddress")) {
          String address = "$" + (index + 1);
          bind.insertBefore(
              address
                  + " = "
                  + address
                  + ".isAnyLocalAddress() ? java.net.InetAddress.getLoopbackAddress() : "
                  + address
                  + ";");
          patched++;
        }
      }
    }
    if (patched == 0) {
      throw new IllegalStateException("cannot keep this version of Java on the loopback address");
    }
    jvm.redefineClasses(new ClassDefinition(Class.forName(BINDER), binder.toBytecode()));
  }
}
