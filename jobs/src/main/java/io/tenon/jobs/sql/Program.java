package io.tenon.jobs.sql;

import static java.util.Objects.requireNonNull;

import io.tenon.jobs.error.Near;
import io.tenon.jobs.error.TenonException;
import io.tenon.jobs.error.WrongCallException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.analysis.UnresolvedSubqueryColumnAliases;
import org.apache.spark.sql.catalyst.parser.ParserUtils;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias$;
import org.apache.spark.sql.catalyst.plans.logical.UnresolvedWith;
import org.apache.spark.sql.catalyst.trees.Origin;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * A script's statements, parsed: its views and functions, and its one query. No name is resolved
 * yet.
 */
final class Program {
  /** A {@code CREATE TEMPORARY FUNCTION}. */
  record UserFunction(String name, String className, int start) {}

  private static final String SUPPORTED =
      "A file holds SET, USE, ADD JAR, CREATE TEMPORARY FUNCTION and CREATE TEMPORARY VIEW, and then one query or INSERT OVERWRITE";

  final SourceText source;
  final SessionSettings settings;
  final List<UserFunction> functions = new ArrayList<>();

  private final Parser parser = new Parser();
  private final Map<String, SqlBaseParser.CreateViewContext> views = new LinkedHashMap<>();
  private final Map<String, Origin> tables = new LinkedHashMap<>();
  private final Map<String, Integer> mentions = new HashMap<>();
  private final Set<String> shadowed = new HashSet<>();
  private SqlBaseParser.@Nullable StatementContext query;
  private String database = "";

  Program(Script script, ZoneId zone) {
    source = script.source();
    settings = SessionSettings.of(script, zone);
    guarded(
        () -> {
          script.statements().forEach(this::read);
          return this;
        });
    if (query == null) {
      throw new WrongCallException(source.name() + " has no query. " + SUPPORTED);
    }
    int firstUse =
        script.statements().stream()
            .filter(statement -> !statement.text().matches("(?is)use\\b.*"))
            .findFirst()
            .orElseThrow()
            .start();
    for (Script.Setting setting : script.settings()) {
      if (SessionSettings.changesRows(setting)
          && setting.start() > firstUse
          && (!views.isEmpty()
              || setting.start()
                  > script.statements().get(script.statements().size() - 1).start())) {
        throw source.mistakeAt(
            setting.start(),
            "this SET changes rows, so it must come before every view and the query");
      }
    }
  }

  /**
   * For each table that it reads, the one of {@code known} that is meant: the one of its whole
   * name, or else of its name without the database.
   */
  Map<String, String> tables(Set<String> known) {
    Map<String, String> byKey = new TreeMap<>();
    known.forEach(name -> byKey.putIfAbsent(key(name), name));
    Map<String, String> found = new LinkedHashMap<>();
    Map<String, String> firstReader = new HashMap<>();
    tables.forEach(
        (name, place) -> {
          String last = name.substring(name.lastIndexOf('.') + 1);
          String table = byKey.getOrDefault(key(name), byKey.get(key(last)));
          if (table == null) {
            throw source.mistake(
                place,
                "unknown table '"
                    + name
                    + "'. "
                    + Near.name(last, known)
                        .map(near -> "Did you mean '" + near + "'?")
                        .orElse(
                            "Give it with --table "
                                + last
                                + "=PATH"
                                + (name.contains(".")
                                    ? ", or set HIVE_CONF_DIR to look it up in Hive's metastore"
                                    : "")));
          }
          String other = name.contains(".") ? firstReader.putIfAbsent(table, name) : null;
          if (other != null) {
            throw source.mistake(
                place,
                "both "
                    + other
                    + " and "
                    + name
                    + " would read the table "
                    + table
                    + ". Give each its own, as in --table "
                    + name
                    + "=PATH");
          }
          found.put(name, table);
        });
    return found;
  }

  /** The names of a database and a table that none of the {@code known} tables answers to. */
  Set<String> hiveTables(Set<String> known) {
    Set<String> keys = known.stream().map(Program::key).collect(Collectors.toSet());
    return tables.keySet().stream()
        .filter(
            name ->
                name.matches("\\w+\\.\\w+")
                    && !keys.contains(key(name))
                    && !keys.contains(key(name.substring(name.indexOf('.') + 1))))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  Script.Outline outline() {
    if (!(query instanceof SqlBaseParser.DmlStatementContext change)) {
      return new Script.Outline(tables.keySet(), "", List.of());
    }
    if (!(change.dmlStatementNoWith() instanceof SqlBaseParser.SingleInsertQueryContext single
        && single.insertInto() instanceof SqlBaseParser.InsertOverwriteTableContext insert)) {
      throw source.mistake(
          ParserUtils.position(change.getStart()),
          "a step replaces one table, so it needs one INSERT OVERWRITE TABLE");
    }
    return new Script.Outline(
        tables.keySet(),
        nameOf(List.of(insert.identifierReference().getText().replace("`", "").split("\\.", -1))),
        insert.partitionSpec() == null
            ? List.of()
            : insert.partitionSpec().partitionVal().stream()
                .filter(column -> column.constant() != null)
                .map(column -> key(column.identifier().getText().replace("`", "")))
                .toList());
  }

  /** How often it reads a table, or -1 if the name also stands for a view somewhere. */
  int mentions(String table) {
    return shadowed.contains(table) ? -1 : mentions.getOrDefault(table, 0);
  }

  /** A step's name may have a dash where Hive has an underscore. */
  private static String key(String name) {
    return name.toLowerCase(Locale.ROOT).replace('-', '_');
  }

  /** A table's name as {@link #tables} has it. */
  String nameOf(List<String> parts) {
    String name = String.join(".", parts).toLowerCase(Locale.ROOT);
    return parts.size() == 1 && !database.isEmpty() ? database + "." + name : name;
  }

  /** The query or the insert. */
  LogicalPlan statement() {
    return (LogicalPlan) parser.astBuilder().visit(requireNonNull(query));
  }

  /** A query within the views, which are its common table expressions. */
  LogicalPlan withViews(LogicalPlan plan) {
    List<Tuple2<String, SubqueryAlias>> named = new ArrayList<>();
    views.forEach(
        (name, view) -> {
          LogicalPlan body = parser.astBuilder().visitQuery(view.query());
          if (view.identifierCommentList() != null) {
            body =
                new UnresolvedSubqueryColumnAliases(
                    Scala.seq(
                        view.identifierCommentList().identifierComment().stream()
                            .map(column -> column.identifier().getText())
                            .toList()),
                    body);
          }
          named.add(new Tuple2<>(name, SubqueryAlias$.MODULE$.apply(name, body)));
        });
    return named.isEmpty() ? plan : new UnresolvedWith(plan, Scala.seq(named));
  }

  /** Runs Catalyst, and turns what it refuses into a wrong call with its place. */
  <T> T guarded(Supplier<T> work) {
    try {
      return settings.apply(work);
    } catch (StackOverflowError e) {
      throw new WrongCallException(
          source.name()
              + ": the query nests too deeply. Shorten its longest chain of operators, or of views",
          e);
    } catch (TenonException e) {
      throw e;
    } catch (Exception e) { // Scala throws checked exceptions that it does not declare.
      throw new WrongCallException(
          String.valueOf(
              source.mistake(SparkErrors.origin(e), SparkErrors.describe(e)).getMessage()),
          e);
    }
  }

  private void read(Script.Statement statement) {
    SqlBaseParser.StatementContext tree = parser.statement(source, statement);
    if (query != null) {
      throw source.mistakeAt(
          statement.start(),
          "nothing may follow the query, since a job publishes one table. Make a step of each");
    }
    if (tree instanceof SqlBaseParser.StatementDefaultContext
        || tree instanceof SqlBaseParser.DmlStatementContext) {
      query = tree;
      findTables(tree, views.keySet());
    } else if (tree instanceof SqlBaseParser.CreateViewContext view
        && view.TEMPORARY() != null
        && view.GLOBAL() == null) {
      findTables(view.query(), views.keySet());
      if (views.put(view.identifierReference().getText().toLowerCase(Locale.ROOT), view) != null) {
        throw source.mistakeAt(statement.start(), "there is a view of this name already");
      }
    } else if (tree instanceof SqlBaseParser.CreateFunctionContext function
        && function.TEMPORARY() != null
        && function.USING() == null) {
      functions.add(
          new UserFunction(
              function.identifierReference().getText(),
              ParserUtils.string(parser.astBuilder().visitStringLit(function.className)),
              statement.start()));
    } else if (tree instanceof SqlBaseParser.UseContext use && views.isEmpty()) {
      database = use.identifierReference().getText().toLowerCase(Locale.ROOT);
    } else {
      throw source.mistakeAt(
          statement.start(), "this statement is not supported here. " + SUPPORTED);
    }
  }

  /**
   * Notes the tables below a node, apart from the views and common table expressions in {@code
   * scope}.
   */
  private void findTables(ParserRuleContext node, Set<String> scope) {
    SqlBaseParser.IdentifierReferenceContext reference =
        node instanceof SqlBaseParser.TableNameContext table
            ? table.identifierReference()
            : node instanceof SqlBaseParser.TableContext table ? table.identifierReference() : null;
    if (reference != null && reference.multipartIdentifier() != null) {
      List<String> parts =
          reference.multipartIdentifier().parts.stream().map(ParserRuleContext::getText).toList();
      if (parts.size() > 1 || !scope.contains(parts.get(0).toLowerCase(Locale.ROOT))) {
        tables.putIfAbsent(nameOf(parts), ParserUtils.position(reference.getStart()));
        mentions.merge(nameOf(parts), 1, Integer::sum);
      } else {
        shadowed.add(nameOf(parts));
      }
    }
    Set<String> inner = scope;
    for (ParserRuleContext child : node.getRuleContexts(ParserRuleContext.class)) {
      if (child instanceof SqlBaseParser.CtesContext with) {
        inner = new HashSet<>(inner);
        for (SqlBaseParser.NamedQueryContext named : with.namedQuery()) {
          findTables(named.query(), inner);
          inner.add(named.name.getText().toLowerCase(Locale.ROOT));
        }
      } else {
        findTables(child, inner);
      }
    }
  }
}
