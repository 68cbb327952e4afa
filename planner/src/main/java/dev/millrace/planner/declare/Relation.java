package dev.millrace.planner.declare;

import dev.millrace.model.Column;
import dev.millrace.model.Schema;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Property;
import dev.millrace.parser.ast.Statement;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.bind.Rejected;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A stream or a named window. Its schema may be settled late, by the first query that feeds it. */
public final class Relation {
  /** What it is. */
  public enum Kind {
    INPUT,
    OUTPUT,
    LOCAL,
    WINDOW
  }

  private final Name name;
  private final Kind kind;
  private final @Nullable Statement declaration;
  private @Nullable Schema schema;
  private @Nullable Relation master;
  private boolean broken;
  private boolean foreign;

  Relation(Name name, Kind kind, @Nullable Statement declaration) {
    this.name = name;
    this.kind = kind;
    this.declaration = declaration;
  }

  /** As it is declared, or else first fed. */
  public Name name() {
    return name;
  }

  public Kind kind() {
    return kind;
  }

  /** The window that it mirrors, or else itself. */
  public Relation origin() {
    return master == null ? this : master;
  }

  /** Whether a CREATE statement has it, as opposed to its only being fed. */
  public boolean isDeclared() {
    return declaration != null;
  }

  public boolean isMirror() {
    return master != null;
  }

  /** Whether it mirrors a window of another project. It is then its own origin. */
  public boolean isForeignMirror() {
    return foreign;
  }

  void mirrorAnotherProject() {
    foreign = true;
  }

  /** The channel that its rows come on. */
  public String channel() {
    return origin().name.text();
  }

  public Statement.@Nullable CreateWindow windowDeclaration() {
    return declaration instanceof Statement.CreateWindow window ? window : null;
  }

  public Statement.@Nullable CreateStream streamDeclaration() {
    return declaration instanceof Statement.CreateStream stream ? stream : null;
  }

  /** Its TIMESTAMP COLUMN, if it declares one. */
  public @Nullable Name timeColumn() {
    Statement.CreateStream stream = streamDeclaration();
    if (stream == null) {
      return null;
    }
    for (Property property : stream.properties()) {
      if (Setting.named(property.name().text()).equals(Optional.of(Setting.TIMESTAMP_COLUMN))) {
        return property.value() instanceof Term.Reference column ? column.name() : null;
      }
    }
    return stream.timeColumn();
  }

  /** Whether the next query that feeds it gives it its schema. */
  public boolean awaitsSchema() {
    return !broken && origin().schema == null && !origin().broken;
  }

  /** Is rejected if there is none, for a reason that has been reported. */
  public Schema schema() {
    Schema known = origin().schema;
    if (broken || known == null) {
      throw new Rejected();
    }
    return known;
  }

  public void setSchema(Schema settled) {
    schema = settled;
  }

  void mirror(Relation window) {
    master = window;
  }

  /** Silences the errors that would follow from one in its declaration. */
  public void markBroken() {
    broken = true;
  }

  /** The index of a column that a statement names. */
  public int column(Name column, Problems problems) {
    int index = schema().indexOf(column.text());
    if (index < 0) {
      List<String> names = schema().columns().stream().map(Column::name).toList();
      throw problems.reject(
          "unknown-column",
          column.span(),
          name + " has no column " + column,
          Problems.suggest(column.text(), names, "its columns are " + Problems.list(names)));
    }
    return index;
  }
}
