package io.tenon.bench.contender;

import io.tenon.bench.answer.Checksum;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A job, as Tenon is asked for it, with its right answer. */
public interface Query {
  /** A job that Spark has too. */
  interface InSql extends Query {
    /** Statements that declare inputs, and last a SELECT. */
    List<String> sql() throws IOException;

    /**
     * What a {@link Session} is told, so that it leaves the result of that SELECT in {@code out}.
     */
    default String writingTo(Path out, String select) {
      return "INSERT OVERWRITE DIRECTORY " + Spark.literal(out) + " USING avro " + select;
    }

    /** The same as {@link #sql}, with the result going to {@code out}. */
    default List<String> statements(Path out) throws IOException {
      List<String> statements = new ArrayList<>(sql());
      statements.add(writingTo(out, statements.remove(statements.size() - 1)));
      return statements;
    }
  }

  /** A job that Spark and the textbook have too. */
  interface InTextbook extends InSql {
    /** The driver's arguments, without the output. */
    List<String> textbook(Function<Path, String> address);
  }

  List<Path> inputs();

  /** Tenon's arguments, without the output. {@code address} says where the job finds an input. */
  List<String> tenon(Function<Path, String> address) throws IOException;

  Checksum answer() throws IOException;

  default Checksum checksum(Path result) throws IOException {
    return Checksum.of(result);
  }
}
