package io.tenon.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.StringJoiner;
import org.apache.hive.jdbc.HiveDriver;

/**
 * For the benchmark: runs each line of standard input in an embedded HiveServer2, and answers with
 * a line. After a file's name and a tab comes a query, whose rows are written to that file.
 */
public final class Statements {
  private Statements() {}

  public static void main(String[] words) throws IOException, SQLException {
    PrintStream answers = System.out;
    System.setOut(System.err); // Hive prints there too.
    try (Connection hive = new HiveDriver().connect("jdbc:hive2://", new Properties());
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        String[] parts = line.split("\t", 2);
        try (Statement statement = hive.createStatement()) {
          statement.execute(parts[parts.length - 1]);
          if (parts.length == 2) {
            Files.write(Paths.get(parts[0]), lines(statement.getResultSet()));
          }
          answers.println("done");
        } catch (SQLException failure) {
          System.err.println(line + "\n" + failure);
          answers.println("failed");
        }
      }
    }
    System.exit(0); // Hive leaves threads running.
  }

  private static List<String> lines(ResultSet rows) throws SQLException {
    List<String> lines = new ArrayList<>();
    while (rows.next()) {
      StringJoiner line = new StringJoiner("\t");
      for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
        line.add(Objects.toString(rows.getObject(column), ""));
      }
      lines.add(line.toString());
    }
    return lines;
  }
}
